"""Why the guidelines that apply to a case give different answers."""

from collections.abc import Sequence

from app.clinical.wording.figures import listed
from app.reporting.follow_up import FollowUp


def why_they_differ(pathways: Sequence[FollowUp]) -> str:
    """One sentence, on the two that are furthest apart."""
    ranked = sorted((one.outcome for one in pathways), key=lambda outcome: outcome.urgency)
    first, last = ranked[0].guideline, ranked[-1].guideline
    if ranked[0].urgency == ranked[-1].urgency:
        agreed = "all wait for an answer" if ranked[0].questions else "agree on the next step"
        return f"{listed([outcome.guideline.name for outcome in ranked])} {agreed}."
    lead = (
        f"{first.name} needs an answer, and {last.name} does not"
        if ranked[0].questions
        else f"{first.name} asks for more than {last.name}"
    )
    return f"{lead}: it {first.goes_by}, while {last.name} {last.goes_by}."
