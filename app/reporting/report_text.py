"""The few lines that a radiologist signs: each nodule, then one recommendation."""

from collections.abc import Sequence

from app.clinical.nodule import Scan
from app.clinical.plan import SCANS
from app.clinical.wording.figures import capitalised, in_sentence, long_date, measured
from app.clinical.wording.names import answer_text
from app.reporting.follow_up import sentences
from app.reporting.inputs import features_of, image_text, own_names
from app.reporting.nodule_line import NoduleLine, Probability, by_remark, names_of
from app.reporting.plain_text import ascii_only
from app.reporting.summary import Summary
from app.reporting.trend import Trend


def report_text(summary: Summary) -> str:
    plan = summary.plan  # one for a scan lapses in the ordinary way, when that scan is done
    lapsed = plan.statement if plan and not plan.stands and plan.step not in SCANS else ""
    opening, *nodules = findings_lines(summary)
    opening = sentences(f"{summary.case.reference}." if summary.case.reference else "", opening)
    return ascii_only(
        "\n".join(filter(None, (opening, *nodules, summary.alert, _recommendation(summary), lapsed, _risk(summary))))
    )


def findings_lines(summary: Summary) -> list[str]:
    """What they are compared with, which may be blank, and then each nodule."""
    days = {nodule.trend.earlier.date for nodule in summary.nodules if nodule.trend}
    if summary.nodules and all(_is_new_on_latest_ct(nodule) for nodule in summary.nodules):
        days = set(summary.case.cts[-2:-1])
    compared = days.pop() if len(days) == 1 else None
    opening = sentences(
        f"Compared with {long_date(compared)}:" if compared else "",
        f"CT of {long_date(summary.case.cts[-1])}." if summary.case.cts and not summary.nodules else "",
    )
    nodules = [_nodule(nodule, summary, dated=compared is None) for nodule in summary.nodules]
    for said, about in by_remark([(one.recommendation.remarks_to_report, one) for one in summary.nodules]).items():
        if len(about) == 1:
            nodules[about[0].facts.index] += f" {said}"
        else:
            nodules.append(f"{names_of(about)}: {said}")
    return [opening, *nodules]


def _is_new_on_latest_ct(nodule: NoduleLine) -> bool:
    return nodule.facts.new and not nodule.trend and not nodule.facts.missed_latest_ct


def _nodule(nodule: NoduleLine, summary: Summary, *, dated: bool) -> str:
    facts, own, scan = nodule.facts, nodule.recommendation, nodule.facts.latest
    several = len(summary.nodules) > 1
    atypical = facts.nodule.atypical and answer_text("atypical", facts.nodule.atypical)
    kind = sentences(facts.nodule.lobe or "", atypical or (answer_text("type", scan.type) if scan.type else ""))
    kind = sentences(kind, "mass" if facts.mass else "" if atypical or (several and kind) else "nodule")
    size = sentences(_sizes(scan), f"on {long_date(scan.date)}" if scan.date and facts.missed_latest_ct else "")
    parts = [kind, *features_of(facts), "resolved" if facts.resolved else size, image_text(scan)]
    found = ", ".join(filter(None, parts)) + (f"; {_change(nodule.trend, scan, dated=dated)}" if nodule.trend else "")
    name = sentences(f"{facts.index + 1}." if several else "", f"({names})" if (names := own_names(facts)) else "")
    overruled = facts.nodule.benign_feature and not (facts.benign or facts.resolved)
    differs = own.headline != summary.recommendation.headline
    return sentences(
        name,
        f"{capitalised(found)}.",
        f"{own.dated_headline}." if differs else "",
        own.brief_reason if _needs_its_reason(nodule) else "",
        "Its benign feature does not count." if overruled else "",
    )


def _needs_its_reason(nodule: NoduleLine) -> bool:
    """Size and growth speak for themselves. A doubt does not, and after PET the reason has the advice."""
    own, entered = nodule.recommendation, nodule.facts.nodule
    if own.action == "refer":
        return entered.pet_uptake is not None
    return "discuss" in (own.action, own.at_least) or bool(entered.suspicious)


def _sizes(scan: Scan) -> str:
    axes = "x".join(measured(mm, "") for mm in (scan.long_axis_mm, scan.short_axis_mm) if mm)
    whole = (measured(scan.volume_mm3, "mm³") if scan.volume_mm3 else "", axes and f"{axes} mm")
    return ", ".join(filter(None, (*whole, _solid_part(scan))))


def _solid_part(scan: Scan) -> str:
    sizes = (scan.solid_volume_mm3, "mm³"), (scan.solid_diameter_mm, "mm")
    given = ", ".join(measured(size, unit) for size, unit in sizes if size)
    return given and f"solid part {given}"


def _change(trend: Trend, latest: Scan, *, dated: bool) -> str:
    earlier, measure = trend.earlier, trend.change.measure if trend.change else None
    kind = answer_text("type", earlier.type) if earlier.type and earlier.type != latest.type else ""
    size = answer_text("volume_mm3", earlier.volume_mm3) if measure == "volume" else _sizes(earlier)
    was = sentences("was", kind, size) if kind or size else "seen before"
    if measure in ("solid_volume", "solid_diameter"):
        was = _solid_part(earlier).replace("solid part", "solid part was")
    was += f" on {long_date(earlier.date)}" if dated and earlier.date else ""
    if trend.word == "not judged":
        return was
    figures = ", ".join(filter(None, (trend.amount, trend.vdt if trend.has_grown else "")))
    return f"{was}, {trend.word}" + (f" ({figures})" if figures else "")


def _recommendation(summary: Summary) -> str:
    recommendation, category = summary.recommendation, summary.leading_category
    basis = recommendation.basis.replace(" and ", ", ")
    basis, category = (
        (category, "") if category and basis == summary.category_name else (basis, category and f"{category}.")
    )
    step, plan = f"Recommendation: {recommendation.dated_headline} ({basis}).", summary.standing_plan
    if plan and plan.agreed.differs:
        instead = f"It differs from the recommendation: {in_sentence(recommendation.headline)} ({basis})."
        step = sentences(f"{plan.in_full}.", plan.reason, instead)
    elif plan and plan.step == "ct":
        step = sentences(f"{plan.in_full}, as recommended ({basis}).", plan.reason)
    elif plan:
        step = sentences(step, plan.statement)
    said = summary.deciding and _needs_its_reason(summary.deciding)  # its reason has the terms
    return sentences(step, category, "" if said else recommendation.terms, recommendation.ask, summary.about_case)


def _risk(summary: Summary) -> str:
    nodule = summary.deciding
    shown = [one for one in nodule.probabilities if one.has_figure] if nodule else []
    if not nodule or not shown:
        return ""
    whose = f", nodule {nodule.facts.index + 1}" if len(summary.nodules) > 1 else ""
    figures = ", ".join(f"{one.name} {in_sentence(one.headline)}" for one in shown)
    return sentences(f"Cancer probability{whose}: {figures}{_limits(shown)}.", _qualifier(shown, summary))


def _limits(shown: Sequence[Probability]) -> str:
    outside = [one.name for one in shown if one.risk.cautions]
    whose = "" if len(outside) == len(shown) else "/".join(outside)
    limits = (
        "inputs incomplete" if any(one.risk.needs for one in shown) else "",
        sentences(whose, "outside study population") if outside else "",
    )
    return f" ({'; '.join(filter(None, limits))})" if any(limits) else ""


def _qualifier(shown: Sequence[Probability], summary: Summary) -> str:
    if not any(one.qualifier for one in shown):
        return ""
    return "Referral stands regardless." if summary.recommendation.action == "refer" else "It does not set follow-up."
