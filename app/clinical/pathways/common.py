"""The opening rows and the cautions that every guideline shares."""

from app.clinical import size
from app.clinical.pathways.outcome import Outcome, Row, State
from app.clinical.sources import Caution

SLOW_GROWTH = Caution("slow_growth", "It has grown, but too little or too slowly to count as growth.", top=True)
FAST_BUT_SMALL = Caution(
    "fast_doubling_small_change", "The doubling time is short, but the volume is up less than 25%.", top=True
)
EARLIER_GROWTH = Caution("earlier_growth", "An earlier scan met the rule for growth.", top=True)
OLDER_SCAN = Caution(
    "older_scan", "Its latest scan is older than another nodule’s. Was it measured on the latest CT?", top=True
)


def _doubted(state: State) -> object:
    nodule, verdict = state.facts.nodule, state.verdict
    return verdict.growth or verdict.slow or nodule.spiculated or nodule.pet_uptake in ("moderate", "intense")


RESOLVED: Row[State] = Row("resolved", "Resolved", "none", "our_reading", lambda n: n.facts.latest.resolved)
BENIGN_BUT_DOUBTED: Row[State] = Row(
    "benign_but_doubted",
    "Marked benign, but with growth, slow growth, spiculation, or moderate or intense PET uptake",
    "discuss",
    "our_reading",
    lambda n: n.facts.benign and _doubted(n),
)
BENIGN: Row[State] = Row("benign", "Marked benign", "none", "published", lambda n: n.facts.benign)
NOT_COMPARABLE: Row[State] = Row(
    "not_comparable",
    "The latest scan is not comparable with the first",
    "discuss",
    "our_reading",
    lambda n: n.facts.growth.to_latest and not n.facts.growth.to_latest[0].comparable,
)


def shared_cautions(outcome: Outcome) -> list[Caution]:
    facts, verdict = outcome.state.facts, outcome.state.verdict
    nodule, latest = facts.nodule, facts.latest
    cautions: list[Caution] = []
    if latest.resolved:
        return cautions
    if nodule.benign_feature and not facts.benign:
        cautions.append(size.BENIGN_NOT_COUNTED)
    elif nodule.benign_feature == "lymph_node" and nodule.spiculated is None:
        cautions.append(size.LYMPH_NODE_TAKEN_AS_SMOOTH)
    if size.may_be_ml(facts.scans):
        cautions.append(size.MAY_BE_ML)
    if outcome.action == "refer":
        return cautions
    if verdict.slow and outcome.action == "ct":
        cautions.append(SLOW_GROWTH)
    if verdict.fast_but_small:
        cautions.append(FAST_BUT_SMALL)
    if verdict.earlier_growth:
        cautions.append(EARLIER_GROWTH)
    if latest.date and latest.date != facts.latest_ct:
        cautions.append(OLDER_SCAN)
    return cautions
