"""The GP's letter, after a scan or a check. It has no probability for a nodule."""

from app.clinical.wording.figures import long_date
from app.reporting.check import HEADLINES, CheckSummary
from app.reporting.follow_up import sentences
from app.reporting.letters.letter import GpLetter
from app.reporting.report_text import findings_lines
from app.reporting.summary import Summary

WE_ARRANGE = "Our service will arrange this."
REFER = "Please make an urgent suspected-cancer referral now, unless we have told you that we have."
IF_SYMPTOMS = "New chest symptoms need their own assessment."
OTHER_FINDING = "Please see the CT report for the other finding, and make sure that it is followed up."
AFTER_CLOSING = {
    "declined": "We will not recall them. Please discuss it with them, and refer again if they change their mind.",
    "moved": "We will not recall them. Please pass this letter to their new practice, so that follow-up goes on.",
    "cancer_service": "The cancer service will plan their follow-up.",
}


def gp_letter_after_scan(summary: Summary) -> GpLetter:
    recommendation, plan = summary.recommendation, summary.standing_plan
    lines = findings_lines(summary)
    why = summary.why(recommendation, with_growth=False)
    why = why.replace(recommendation.reason, "").strip() if recommendation.reason in " ".join(lines) else why
    advice = sentences(f"Recommendation: {recommendation.statement}", why)
    reasons = [summary.alert, summary.plan.statement if summary.plan else "", advice]
    held = summary.is_under_review and summary.is_settled
    headline = plan.headline if plan else "Under review" if held else recommendation.dated_headline
    headline = HEADLINES["urgent_referral"] if summary.alert else headline
    subject = f"Chest CT of {long_date(summary.case.cts[-1])}" if summary.case.cts else "Chest CT"
    findings = {"Findings": "\n".join(lines).strip() or "No nodules."}
    return GpLetter(subject, headline, list(filter(None, reasons)), _asked_after_scan(summary), findings)


def _asked_after_scan(summary: Summary) -> str:
    plan = summary.standing_plan
    if summary.alert:
        return REFER
    if plan and plan.step in AFTER_CLOSING:
        return AFTER_CLOSING[plan.step]
    if summary.is_under_review:
        return "Our team is reviewing this, and will write with the next step."
    ends = summary.action == "none"
    also = ("Please assess their symptoms." * bool(summary.symptoms), OTHER_FINDING * bool(summary.other_finding))
    if any(also):
        return sentences("" if ends else WE_ARRANGE, *also)
    return sentences("Nothing is asked of you." if ends else WE_ARRANGE, IF_SYMPTOMS)


def gp_letter_after_check(summary: CheckSummary) -> GpLetter:
    asked = {
        "urgent_referral": REFER,
        "symptoms": "Please decide on an urgent chest X-ray, unless we have told you that we have.",
        "review": "Our service will review this, and write again.",
        "not_eligible": f"Nothing is asked of you. {IF_SYMPTOMS}",
    }.get(summary.check.outcome, f"{WE_ARRANGE} {IF_SYMPTOMS}")
    headline = summary.headline.replace("Book a CT", "We are offering a CT")  # it is not for the GP to book
    return GpLetter("Lung health check", headline, [summary.why, *summary.asides], asked, summary.record)
