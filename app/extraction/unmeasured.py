"""A mass with no size must not be left behind a reassuring result. It is offered as a row to fill in."""

import re

from app.clinical.case import MOST_NODULES
from app.extraction.extract import Extract, Found, Skipped
from app.extraction.text.features import lobe_in
from app.extraction.text.prose import NOT_FINDINGS

MASS = re.compile(r"\b(?:mass|masses|tumou?rs?|metasta\w+)\b")
WORRYING = re.compile(
    r"(?<!non-)(?<!not )\b(?:spicul|suspicious|malignan|cancer|carcinom|neoplas|doubled|grown|enlarg)"
)
TO_FILL_IN = "It may matter, so it gets a row for you to fill in."


def with_rows_to_fill(extract: Extract) -> Extract:
    nodules, skipped = list(extract.nodules), []
    lobes = {found.features.get("lobe") for found in nodules}
    for one in extract.skipped:
        lobe = lobe_in(one.evidence.lower())
        if len(nodules) < MOST_NODULES and _may_matter(one, may_be_proposed=bool(lobes) and lobe in {*lobes, None}):
            features = {"lobe": lobe} if lobe else {"label": "From the report"}
            nodules.append(Found(one.evidence, [{}], features, [one.reason, TO_FILL_IN]))
        else:
            skipped.append(one)
    return Extract(nodules, skipped, extract.patient)


def _may_matter(one: Skipped, *, may_be_proposed: bool) -> bool:
    """A conclusion often speaks again, with no size, of a nodule that has been read."""
    words = one.evidence.lower()
    if not one.may_be_nodule or one.reason in NOT_FINDINGS:
        return False
    return bool(MASS.search(words) or (WORRYING.search(words) and not may_be_proposed))
