"""How an example's case differs from the usual one, in words."""

from collections.abc import Iterator

from app.clinical.case import INPUTS, Case
from app.clinical.inputs import Entered
from app.clinical.plan import STEPS
from app.clinical.wording.figures import in_sentence, short_date
from app.clinical.wording.names import answer_text
from app.examples.cases import FEATURES, PERSON, Values
from app.reporting.inputs import scan_text


def details(case: Case) -> str:
    parts = []
    for number, nodule in enumerate(case.nodules, 1):
        scans = [scan_text(scan) + (f" on {short_date(scan.date)}" if scan.date else "") for scan in nodule.scans]
        name = f"Nodule {number}" if len(case.nodules) > 1 else "Nodule"
        parts += [f"{name}: {'; '.join(scans)}.", *_differences(nodule, FEATURES)]
    parts += [f"Another CT on {short_date(day)}." for day in case.ct_dates or ()]
    if case.plan and case.plan.due:
        parts.append(f"Plan: {in_sentence(STEPS[str(case.plan.step)])}, due {short_date(case.plan.due)}.")
    return " ".join([*parts, *_differences(case.participant, PERSON), *_differences(case, {})])


def _differences(entered: Entered, usual: Values) -> Iterator[str]:
    for name, value in vars(entered).items():
        if name in INPUTS and name != "ct_dates" and value != usual.get(name):
            options = getattr(INPUTS[name], "options", None)
            text = (
                "unanswered" if value is None else in_sentence(options[value]) if options else answer_text(name, value)
            )
            yield f"{INPUTS[name].label}: {text}."
