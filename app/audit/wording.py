"""The audit's figures in plain words, beside those that were published."""

from dataclasses import dataclass

from app.audit.cohort import RECOMMENDATION, UNREADABLE_OUTCOME
from app.audit.findings import ENOUGH_CANCERS, Figures
from app.clinical.guidelines import GUIDELINES
from app.clinical.wording.figures import counted, listed, rounded
from app.reporting.follow_up import ACTIONS

NAMES = {"ukls": "UKLS", "brock": "Brock", "herder": "Herder"}
FEWEST_TO_JUDGE = 10
SIMULATED = "Simulated data. This report shows how the audit works, and is no evidence about any model."
# Marcus 2019, on the data that the model was fitted to. It prints the Brier score as a "P-value".
PUBLISHED = {
    "ukls": {
        "AUC": "0.885 (0.880 to 0.889); corrected for optimism, 0.882 (0.848 to 0.907)",
        "Brier score": "0.034",
        "Hosmer-Lemeshow": "χ² 8.13, 8 df, P = 0.42",
    }
}
METHOD = (
    "Each nodule is scored on its latest scan, so for a baseline audit give baseline rows only. AUC intervals are 95% "
    "percentile intervals from 2,000 seeded resamples of participants. Intercept and slope have 95% intervals that "
    "allow for one person’s several nodules; Hosmer-Lemeshow does not, and has one degree of freedom for each group "
    "because nothing was fitted to these data. The published UKLS figures are from Marcus 2019 (5,063 nodules, 52 "
    "people with cancer); none are held for Brock or Herder. The audit changes no coefficient in the calculator."
)


@dataclass(slots=True)
class Measure:
    name: str
    local: str
    published: str
    meaning: str


def warnings(audit: Figures) -> list[str]:
    few = [f"{NAMES[key]} ({model['events']})" for key, model in audit["models"].items() if model["few_cancers"]]
    too_few = f"There are under {ENOUGH_CANCERS} cancers for {listed(few)}, so those figures are imprecise."
    lost = f"Cancer is yes on {counted(audit['refused_cancer_rows'], 'refused row')}, which no figure here includes."
    unread = audit["left_out"].get(UNREADABLE_OUTCOME, 0)
    unknown = f"The outcome is neither yes nor no for {counted(unread, 'nodule')}, which no figure here includes."
    applying = (
        (SIMULATED, audit["simulated"]),
        (too_few, few),
        (lost, audit["refused_cancer_rows"]),
        (unknown, unread),
    )
    return [text for text, applies in applying if applies] + list(audit["remarks"])


def overview(audit: Figures) -> str:
    return (
        f"{counted(audit['nodules'], 'nodule')} with an outcome, in {counted(audit['participants'], 'participant')}, "
        f"from {counted(audit['rows'], 'row')}. Cancers: {audit['cancers']:,}."
    )


def left_out(audit: Figures) -> list[tuple[str, str, str]]:
    """From what, why, and how many."""
    lines = [("Everything", why.rstrip("."), counted(n, "row")) for why, n in audit["refused_rows"].items()]
    lines += [("Everything", why, counted(n, "nodule")) for why, n in audit["left_out"].items()]
    if withheld := audit["without_follow_up"]:
        lines.append(("Follow-up only", "Its solid part has no size", counted(withheld, "nodule")))
    for key, model in audit["models"].items():
        lines += [(NAMES[key], why, counted(n, "nodule")) for why, n in model["left_out"].items()]
    return lines


def model_overview(model: Figures) -> str:
    text = f"{counted(model['n'], 'nodule')} scored, with {counted(model['events'], 'cancer')}."
    if unscored := sum(model["left_out"].values()):
        text += f" {unscored:,} left out, with {counted(model['left_out_cancers'], 'cancer')}."
    return text


def measures(key: str, model: Figures) -> list[Measure]:
    lines = []
    for name, statistic, word in (
        ("AUC", "auc", _auc),
        ("Brier score", "brier", _brier),
        ("Observed / expected", "observed_expected", _observed_expected),
        ("Calibration intercept", "intercept", _intercept),
        ("Calibration slope", "slope", _slope),
        ("Hosmer-Lemeshow", "hosmer_lemeshow", _hosmer_lemeshow),
    ):
        why_not = model["not_computed"].get(statistic)
        local, meaning = ("Not computed", why_not) if why_not else word(model)
        lines.append(Measure(name, local, PUBLISHED.get(key, {}).get(name, ""), meaning))
    return lines


def difference(figures: Figures) -> str:
    if why_not := figures["not_computed"].get("auc_difference"):
        return f"UKLS and Brock cannot be compared on the nodules that both scored. {why_not}"
    text = (
        f"On the {counted(figures['n'], 'nodule')} that both scored ({counted(figures['events'], 'cancer')}), UKLS’s "
        f"AUC minus Brock’s is {_with_interval(figures['auc_difference'], figures['low'], figures['high'], 3, 0)}."
    )
    verdicts = ("Brock ranks them better.", "These data cannot tell the two apart.", "UKLS ranks them better.")
    return f"{text} {figures['not_computed'].get('low') or verdicts[_side(figures['low'], figures['high'], 0)]}"


def _applied(figures: Figures) -> bool:
    return any(any(counts.values()) for action, counts in figures["by_action"].items() if action != "not_applicable")


def pathways(audit: Figures) -> dict[str, Figures]:
    """By name, the recommendation first."""
    guidelines = {GUIDELINES[key].name: figures for key, figures in audit["pathways"].items() if _applied(figures)}
    return {"The recommendation": audit[RECOMMENDATION], **guidelines}


def pathway(name: str, figures: Figures) -> str:
    missed, referred = figures["missed_cancers"], figures["by_action"]["refer"]
    discharged = f" ({figures['missed_with_participant_discharged']:,} in people with no other follow-up)"
    text = (
        f"{name} would have taken no action on {counted(missed, 'cancer')}{discharged if missed else ''}, "
        f"referred {counted(referred['cancers'], 'cancer')} and {counted(referred['benign'], 'benign nodule')}, and "
        f"ordered {counted(figures['cts_ordered'], 'CT')} after the scans given, for the people it did not refer."
    )
    if undecided := sum(figures["by_action"]["needs_input"].values()):
        text += f" It could not decide {counted(undecided, 'nodule')}."
    return text


def as_text(audit: Figures) -> str:
    lines = [*(f"Warning: {warning}" for warning in warnings(audit)), overview(audit)]
    for key, model in audit["models"].items():
        lines += ["", f"{NAMES[key]}: {model_overview(model)}"]
        for one in measures(key, model):
            published = f" Published: {one.published}." if one.published else ""
            lines.append(f"  {one.name}: {one.local}. {one.meaning}{published}")
    lines += ["", difference(audit["ukls_minus_brock"])]
    for pathway_name, figures in pathways(audit).items():
        lines += ["", pathway(pathway_name, figures)]
        for table in tallies(figures).values():
            lines += [f"  {name}: {n['cancers']:,} cancer, {n['benign']:,} benign" for name, n in table.items()]
    lines += ["", *(f"Left out ({where}): {count}. {why}." for where, why, count in left_out(audit)), METHOD]
    return "\n".join(lines)


def tallies(figures: Figures) -> dict[str, Figures]:
    by_action = {
        action: n for action, n in figures["by_action"].items() if action != "not_applicable" or any(n.values())
    }
    tables = {"action": {ACTIONS[action]: counts for action, counts in by_action.items()}}
    if categories := figures.get("by_category"):
        tables["category"] = {
            "No category" if name == "resolved" else f"Category {name}": n for name, n in categories.items()
        }
    return tables


def _with_interval(value: float, low: float | None, high: float | None, places: int, *thresholds: float) -> str:
    if low is None or high is None:
        return rounded(value, places)
    return f"{rounded(value, places)} ({rounded(low, places, thresholds)} to {rounded(high, places, thresholds)})"


def _side(low: float, high: float, ideal: float) -> int:
    """0 for an interval wholly below the ideal, 2 for one wholly above, and otherwise 1."""
    return 0 if high < ideal else 2 if low > ideal else 1


def _verdict(model: Figures, verdict: str) -> str:
    fewest = min(model["events"], model["n"] - model["events"])
    return verdict if fewest >= FEWEST_TO_JUDGE else "One outcome is too rare here for this interval to be trusted."


def _auc(model: Figures) -> tuple[str, str]:
    meaning = f"A cancer scores above a benign nodule {model['auc']:.0%} of the time; 50% would be chance."
    local = _with_interval(model["auc"], model["auc_low"], model["auc_high"], 3)
    return local, f"{meaning} {model['not_computed'].get('auc_low', '')}".rstrip()


def _brier(model: Figures) -> tuple[str, str]:
    rate = model["events"] / model["n"]
    baseline = rounded(rate * (1 - rate), 3)
    meaning = f"The mean squared error: lower is better. Giving everyone the average risk would score {baseline}."
    return rounded(model["brier"], 3), meaning


def _observed_expected(model: Figures) -> tuple[str, str]:
    meaning = f"The model expected {model['expected']:,.1f} cancers, and {model['events']:,} occurred."
    return rounded(model["observed_expected"], 2), meaning


def _intercept(model: Figures) -> tuple[str, str]:
    low, high = model["intercept_low"], model["intercept_high"]
    verdicts = (
        "The model overestimates risk here.",
        "The overall level of risk is not clearly wrong.",
        "The model underestimates risk here.",
    )
    verdict = verdicts[_side(low, high, 0)]
    return _with_interval(model["intercept"], low, high, 2, 0), f"{_verdict(model, verdict)} The ideal is 0."


def _slope(model: Figures) -> tuple[str, str]:
    low, high = model["slope_low"], model["slope_high"]
    verdicts = (
        "Its probabilities are too spread out.",
        "The spread of its probabilities is not clearly wrong.",
        "Its probabilities are too close together.",
    )
    verdict = "It ranks these nodules the wrong way round." if high < 0 else verdicts[_side(low, high, 1)]
    return _with_interval(model["slope"], low, high, 2, 1), f"{_verdict(model, verdict)} The ideal is 1."


def _hosmer_lemeshow(model: Figures) -> tuple[str, str]:
    p = model["hosmer_lemeshow_p"]
    shown = "P < 0.001" if p < 0.001 else f"P = {rounded(p, 3, (0.05,))}"
    meaning = f"By risk group, observed and expected differ by {'more' if p < 0.05 else 'no more'} than chance."
    if min(group["expected"] for group in model["groups"]) < 1:
        meaning += " A group expects under one cancer, so treat the test with care."
    return f"χ² {rounded(model['hosmer_lemeshow'], 1)}, {model['hosmer_lemeshow_df']} df, {shown}", meaning
