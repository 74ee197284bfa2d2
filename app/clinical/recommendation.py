"""One recommendation for a nodule, from the guidelines that bind. All of it is our reading."""

from collections.abc import Sequence

from app.clinical.guidelines.common.doubts import SIZES_DISAGREE
from app.clinical.guidelines.common.growth import Examined
from app.clinical.guidelines.common.rows import AVID, BENIGN_BUT_DOUBTED
from app.clinical.guidelines.contract import Row
from app.clinical.guidelines.outcome import Outcome, Step, known_step, still_open
from app.clinical.sources import Rule

RULES = (
    Rule(
        "leading",
        "Unless the case or the site chooses, UKLS leads in screening and BTS leads for an incidental nodule. BTS "
        "also binds whenever UKLS leads, and leads in place of a guideline that does not apply.",
        "our_reading",
    ),
    Rule(
        "most_urgent",
        "A nodule gets the most urgent result among the guidelines that bind, and the leading one’s on a tie. Urgency "
        "runs: refer, needs an answer, discuss, the earlier CT, the later CT, no action.",
        "our_reading",
    ),
    Rule(
        "at_least",
        "When a guideline that binds needs an answer, the recommendation asks for it, beside the most urgent action "
        "that is already known. A missing answer never hides a discussion or holds back a referral.",
        "our_reading",
    ),
)

# Whichever guideline leads, these turn no action, or a CT, into a discussion.
SAFETY_ROWS: tuple[Row[Examined], ...] = (
    Row(
        "suspicious",
        "It is marked suspicious",
        applies=lambda n: n.facts.nodule.suspicious is True,
        action="discuss",
        reason=lambda n: "It is marked suspicious, with another sign of cancer.",
        standing="our_reading",
    ),
    Row(
        "pet_uptake",
        "It has moderate or intense PET uptake",
        applies=lambda n: n.facts.nodule.pet_uptake in AVID,
        action="discuss",
        reason=lambda n: f"It shows {n.facts.nodule.pet_uptake} uptake on PET.",
        standing="our_reading",
    ),
    SIZES_DISAGREE,
    BENIGN_BUT_DOUBTED,
)


def recommend(examined: Examined, leading: Outcome, backstops: Sequence[Outcome]) -> Outcome:
    facts = examined.facts
    handed_over = bool(backstops) and known_step(leading).row.hands_over(leading.findings)
    binding = [*backstops] if handed_over else [leading, *backstops]
    step = min(map(known_step, binding), key=lambda known: known.urgency)
    if step.action in ("none", "ct") and not facts.resolved:
        step = next((Step(row, examined, facts=facts) for row in SAFETY_ROWS if row.applies(examined)), step)
    questions = still_open([question for outcome in binding for question in outcome.questions], step)
    chosen = min(binding, key=lambda outcome: outcome.urgency)
    return Outcome(
        chosen.guideline,
        step,
        questions,
        chosen.category,
        facts,
        chosen.findings,
        binding=binding,
        handed_over_by=leading.guideline if handed_over else None,
    )
