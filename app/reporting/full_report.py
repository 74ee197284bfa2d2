"""The full report text: every figure, with its reason, and what each guideline would do."""

from app import INTENDED_USE, __version__
from app.clinical.wording.figures import in_sentence, long_date
from app.clinical.wording.names import named
from app.reporting.follow_up import sentences
from app.reporting.inputs import earlier_scans_text, on_its_date
from app.reporting.nodule_line import NoduleLine, Probability
from app.reporting.plain_text import ascii_only
from app.reporting.summary import Summary

FOOTER = f"Nodule Desk {__version__}. {INTENDED_USE}"


def full_report_text(summary: Summary) -> str:
    reference = summary.case.reference
    lines = [f"Lung nodule assessment: {reference}" if reference else "Lung nodule assessment"]
    if not summary.nodules and summary.case.cts:
        lines.append(f"CT of {long_date(summary.case.cts[-1])}.")
    for nodule in summary.nodules:
        lines += _nodule(nodule, summary)
    lines.append(summary.alert)
    category = f"{summary.category_text}." if summary.category else ""
    lines.append(
        sentences(
            f"Recommendation: {summary.recommendation.statement}",
            summary.why(summary.recommendation, with_growth=False),
        )
    )
    lines.append(summary.plan.statement if summary.plan else "")
    aside = summary.leading_alone or ("" if summary.leading_category else category)
    lines.append(f"For comparison only, {aside}" if aside else category)
    if any(_is_outside_study(one) for nodule in summary.nodules for one in nodule.probabilities):
        lines.append("* The case is outside this model's study population.")
    if unknown := summary.unknown:
        ranged = any(one.has_figure and one.risk.needs for nodule in summary.nodules for one in nodule.probabilities)
        meaning = " A range spans every answer; it is not a confidence interval." if ranged else ""
        lines.append(f"Unknown: {named(unknown)}.{meaning}")
    lines.append(f"The UKLS probability never sets the follow-up. {FOOTER}" if summary.nodules else FOOTER)
    return ascii_only("\n".join(filter(None, lines)))


def _nodule(nodule: NoduleLine, summary: Summary) -> list[str]:
    now = f"{nodule.name}: {nodule.description}{on_its_date(nodule.facts.latest)}."
    parts = [now, *dict.fromkeys((earlier_scans_text(nodule.facts), nodule.growth))]
    if summary.has_nodule_table:
        parts.append(f"{summary.category_name} {nodule.category}{nodule.unless}." if nodule.category else "")
        parts += [nodule.recommendation.statement, summary.note_on(nodule)]
    lines = [sentences(*parts, *(caution.message for caution in nodule.category_cautions))]
    if figures := [_figure(one) for one in nodule.probabilities if one.risk.status != "not_applicable"]:
        qualifiers = [one.qualifier.message for one in nodule.probabilities if one.qualifier]
        lines.append(sentences(f"  Probability of cancer: {'; '.join(figures)}.", *qualifiers))
    return lines


def _figure(probability: Probability) -> str:
    return f"{probability.name} {in_sentence(probability.headline)}{'*' if _is_outside_study(probability) else ''}"


def _is_outside_study(probability: Probability) -> bool:
    return probability.has_figure and bool(probability.risk.cautions)
