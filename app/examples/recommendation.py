"""Examples of how nodules and guidelines make one recommendation."""

from app.examples.cases import Values, gone, ground_glass, hers, one, smooth, solid
from app.examples.situation import category, recommended

OWN = "Discuss with the MDT (Nodule Desk’s own rule)."
CALCIFIED: Values = {"benign_feature": "calcification"}

NODULE = {
    "leading": [
        recommended("A small nodule in screening", one(solid(60, 0)), "CT due 5 April 2021 (UKLS)."),
        recommended(
            "The same, found incidentally", hers(smooth(solid(60, 0)), setting="incidental"), "Discharge (BTS)."
        ),
    ],
    "most_urgent": [
        recommended("Spiculated, with Brock 35%", one(solid(420, 0, 13), spiculated=True), "Refer for PET-CT (BTS)."),
        recommended("Both guidelines agree", one(solid(120, 0)), "CT due 5 April 2021 (UKLS and BTS)."),
        recommended("BTS wants the earlier CT", one(solid(40, 0), new=True), "CT due 5 April 2021 (BTS)."),
    ],
    "at_least": [
        recommended(
            "Large by BTS, with no age or long axis",
            one(solid(400, 0), person={"age": None}),
            "CT by 5 April 2021 at the latest (UKLS and BTS). "
            "Age and long axis will show whether it needs PET-CT instead.",
        ),
        recommended(
            "The same, and suspicious",
            one(solid(400, 0), suspicious=True, person={"age": None}),
            "Discuss with the MDT, at least (Nodule Desk’s own rule). "
            "Age and long axis will show whether it needs PET-CT.",
        ),
        recommended("Category 4, with no long axis", one(solid(600, 0)), "Refer to the MDT (UKLS)."),
    ],
    "suspicious": [recommended("A tiny nodule, with enlarged nodes", one(solid(10, 0, 3), suspicious=True), OWN)],
    "pet_uptake": [
        recommended(
            "Intense uptake, with no long axis for Herder",
            one(solid(120, 0), pet_uptake="intense"),
            "Discuss with the MDT, at least (Nodule Desk’s own rule). Long axis will show whether it needs referral.",
        )
    ],
    "sizes_disagree": [recommended("Calcified, but its sizes disagree", one(solid(12, 0, 12), **CALCIFIED), OWN)],
    "benign_but_doubted": [
        recommended(
            "Calcified, but spiculated",
            one(solid(90, 0), spiculated=True, **CALCIFIED),
            "Discuss with the MDT (UKLS and BTS).",
        )
    ],
}

PARTICIPANT = {
    "participant": [
        recommended(
            "A category 3 nodule, and one that has grown",
            hers(smooth(solid(100, 0), solid(100, 91)), smooth(solid(60, 0), solid(90, 91))),
            "Refer to the MDT (UKLS and BTS). Nodule 2 decides.",
        ),
        category("Nodules of category 2 and 3", hers(smooth(solid(20, 0)), smooth(solid(100, 0))), "Category 3."),
    ],
    "deciding": [
        recommended(
            "A category 4 nodule entered before a mass",
            hers(smooth(solid(600, 0)), smooth(solid(mm=42, day=0))),
            "Refer to the MDT (UKLS and BTS). Nodule 2 decides.",
        ),
        recommended(
            "A resolved nodule entered before a stable one",
            hers(smooth(solid(100, 0), gone(365)), smooth(solid(90, 0), solid(90, 365))),
            "No further action (UKLS and BTS). Nodule 2 decides.",
        ),
    ],
    "not_entered": [
        recommended(
            "Four are counted, and only a calcified one is entered",
            hers(smooth(solid(day=0), **CALCIFIED), nodule_count=4),
            "Needs the other nodules (Nodule Desk’s own rule). The nodule count includes nodules that are not "
            "entered. Enter any that matter. 4 other nodules were not assessed.",
        ),
        recommended(
            "Two are counted, and the more suspicious is entered",
            hers(smooth(ground_glass(6, 0)), nodule_count=2),
            "CT due 5 April 2021 (UKLS and BTS). 1 other nodule was not assessed.",
        ),
    ],
    "clear_scan": [recommended("A clear scan", hers(nodule_count=0), "No further action (UKLS). The scan is clear.")],
    "ct_limitation": [
        recommended(
            "No nodule is seen, on an incomplete CT",
            hers(nodule_count=0, ct_limitation="incomplete"),
            f"{OWN} The latest CT is incomplete, so it cannot be fully read.",
        )
    ],
}

SECTIONS = {"recommendation": NODULE, "participant": PARTICIPANT}
