"""Examples of the agreed plan."""

from app.examples.cases import Values, one, solid
from app.examples.situation import asking, recommended

planned = asking(lambda summary: summary.plan.statement if summary.plan else "")
FIRST_CT, TWO_CTS = one(solid(120, "2026-11-02")), one(solid(120, "2026-08-03"), solid(122, "2026-11-02"))
BESIDE_FIRST_CT, BESIDE_11_MM = "2026-08-03", "refer//9096718020359c30"


def with_plan(case: Values, step: str, due: str, **rest: str) -> Values:
    return case | {"plan": {"step": step, "due": due, **rest}}


SECTIONS = {
    "plan": {
        "reason": [
            planned(
                "A CT on the recommended day",
                with_plan(FIRST_CT, "ct", "2027-02-02"),
                "Agreed plan: CT due 2 February 2027.",
            ),
            planned(
                "A later CT",
                with_plan(FIRST_CT, "ct", "2027-05-02", reason="Likely scar"),
                "Agreed plan: CT due 2 May 2027. It differs from the recommendation. Reason: Likely scar.",
            ),
        ],
        "lapse": [
            planned(
                "Agreed before the second CT",
                with_plan(TWO_CTS, "ct", "2026-11-03", basis=BESIDE_FIRST_CT),
                "The earlier plan (CT due 3 November 2026) has lapsed, because the case has changed.",
            )
        ],
        "lapse_when_worse": [
            planned(
                "Agreed at 11 mm, and corrected to 45 mm",
                with_plan(one(solid(mm=45, day="2026-11-02")), "ct", "2027-02-02", basis=BESIDE_11_MM),
                "The earlier plan (CT due 2 February 2027) has lapsed, because the case has changed.",
            )
        ],
        "no_basis": [
            planned(
                "Its CT has been done",
                with_plan(TWO_CTS, "ct", "2026-11-02"),
                "The earlier plan (CT due 2 November 2026) has lapsed, because the case has changed.",
            )
        ],
        "lapsed_override": [
            recommended(
                "A biopsy was agreed in place of a CT, and there has been another CT",
                with_plan(TWO_CTS, "biopsy", "2026-09-01", basis=BESIDE_FIRST_CT),
                "Discuss with the MDT (Nodule Desk’s own rule). "
                "A clinician wanted more than was recommended, and that plan has lapsed: agree another.",
            )
        ],
    }
}
