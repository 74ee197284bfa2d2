"""Airway nodules and atypical cysts, which have a table of their own."""

from app.clinical.guidelines.lung_rads.later_scans import CT_MONTHS, Course, step_down
from app.clinical.measures.dates import is_done
from app.clinical.measures.facts import Facts
from app.clinical.sources import Rule

CATEGORIES = {
    "airway_subsegmental": "2",
    "airway_segmental": "4A",
    "cyst": "4A",
    "cyst_expanding": "3",
    "cyst_growing": "4B",
}
AIRWAY = Rule(
    "airway",
    f"A subsegmental airway nodule is 2. A segmental one is 4A, and 4B if still there at {CT_MONTHS['4A']} months.",
)
RULES = (
    AIRWAY,
    Rule(
        "cyst",
        "An atypical cyst is 4A, and steps down as a stable nodule does. An expanding one is 3, from the latest scan, "
        "and a growing one is 4B.",
    ),
)


def follow(facts: Facts) -> Course:
    finding = str(facts.nodule.atypical)
    category = CATEGORIES[finding]
    course = Course(category, facts.latest if finding == "cyst_expanding" else facts.scans[0], category)
    if finding == "airway_segmental" and is_done(CT_MONTHS["4A"], facts.scans):
        return course.then(AIRWAY, "4B")
    for scan in facts.scans[1:] if finding == "cyst" else ():
        course = step_down(course, scan)
    return course
