"""A few lines for the radiology report, in ASCII that any reporting system takes."""

import unicodedata

from app import INTENDED_USE, __version__
from app.clinical.risk.ukls import ESTIMATED_VOLUME
from app.reporting.figures import long_date
from app.reporting.inputs import in_sentence, named
from app.reporting.summary import NoduleSummary, Probability, Summary

PLAIN = (("³", "3"), ("×", "x"), ("’", "'"), ("–", "-"), ("<0.1%", "under 0.1%"), (">99.9%", "over 99.9%"))
# HL7 reserves the first five, and an editor that takes markup would swallow the last two.
RESERVED = bytes.maketrans(b"|^~\\&<>", b" " * 7)
FOOTER = f"Nodule Desk {__version__}. {INTENDED_USE}"


def report_text(summary: Summary) -> str:
    case, (leading, *others) = summary.assessment.case, summary.follow_ups
    lines = [f"Lung nodule assessment: {case.reference}" if case.reference else "Lung nodule assessment"]
    category = f" UKLS category {summary.category}." if summary.category else ""
    lines.append(f"Follow-up ({leading.guideline}): {leading.in_full}.{category} {leading.why}")
    lines += [f"Follow-up ({other.guideline}): {other.in_full}." for other in others]
    lines += [f"Caution: {notice.message}" for notice in summary.notices]
    for nodule in summary.nodules:
        lines += _nodule(
            nodule, several=len(summary.nodules) > 1, said=leading.why if nodule is summary.deciding else ""
        )
    if any(_is_outside_study(one) for nodule in summary.nodules for one in nodule.probabilities):
        lines.append("* The case is outside this model's study population.")
    if case.nodule_count:
        lines.append(f"Non-calcified nodules on the scan: {case.nodule_count}. Only those above were assessed.")
    if unknown := summary.unknown:
        ranged = any(one.has_figure and one.risk.needs for nodule in summary.nodules for one in nodule.probabilities)
        meaning = " A range spans every answer; it is not a confidence interval." if ranged else ""
        lines.append(f"Unknown: {named(unknown)}.{meaning}")
    lines.append(f"The UKLS probability never sets the follow-up. {FOOTER}" if summary.nodules else FOOTER)
    return ascii_only("\n".join(lines))


def ascii_only(text: str) -> str:
    for symbol, plain in PLAIN:
        text = text.replace(symbol, plain)
    if not text.isascii():
        text = "".join(part for part in unicodedata.normalize("NFKD", text) if not unicodedata.combining(part))
    return text.encode("ascii", "replace").translate(RESERVED).decode()


def _nodule(nodule: NoduleSummary, *, several: bool, said: str) -> list[str]:
    day = nodule.assessed.facts.latest.date
    sentences = [f"{nodule.name}: {nodule.description}{f', on {long_date(day)}' if day else ''}."]
    if nodule.growth not in said:
        sentences.append(nodule.growth)
    if several:
        sentences += [f"UKLS category {nodule.category}."] if nodule.category else []
        sentences += [f"{follow_up.guideline}: {follow_up.in_full}." for follow_up in nodule.follow_ups]
    lines = [" ".join(sentences + nodule.notes)]
    if figures := [_figure(one) for one in nodule.probabilities if one.risk.status != "not_applicable"]:
        qualifier = "".join([f" {one.qualifier}" for one in nodule.probabilities if one.qualifier])
        lines.append(f"  Probability of cancer: {'; '.join(figures)}.{qualifier}")
    return lines


def _figure(probability: Probability) -> str:
    return f"{probability.name} {in_sentence(probability.headline)}{'*' if _is_outside_study(probability) else ''}"


def _is_outside_study(probability: Probability) -> bool:
    return probability.has_figure and len(probability.cautions) > (ESTIMATED_VOLUME in probability.risk.cautions)
