"""Decides which mentions are lung nodules with a size, and why each of the others is skipped."""

import re

from app.extraction.extract import (
    NOT_A_LUNG_NODULE,
    Extract,
    Found,
    Skipped,
    Values,
    has_whole_size,
    only_stated,
    quoted,
)
from app.extraction.text import features
from app.extraction.text.dates import Dates
from app.extraction.text.mentions import Mention, mentions_in
from app.extraction.text.sentences import Statement, statements
from app.extraction.text.sites import LUNG, ORGAN, SIDE, is_about_elsewhere, is_elsewhere, lobes_in
from app.extraction.text.sizes import sizes_in

DENIED = re.compile(
    r"\b(?:no|without|negative for|free of|nor|not any)\b(?: evidence of)?"
    r"(?: (?!(?:change|growth|increase|in|of|longer|but)\b)[a-z,/-]+){0,8} $"
)
NONE_SEEN = re.compile(r"\w+ ?: ?(?:none|no|nil|0)\b")
GONE = re.compile(
    r"(?<!not )(?<!partially )(?<!partly )(?<!almost )(?<!nearly )\b"
    r"(?:resolved|disappeared|resected|excised|(?:resolution|resection|excision) of"
    r"|no longer (?:seen|visible|present|evident|identified|demonstrated)"
    r"|not (?:seen|visible|identified|observed|detected) (?:today|now|[oi]n the current))"
)
ADVICE = re.compile(
    r"\b(?:guidelines?|guidance|fleischner|bts|lung-?rads|recommend\w*|any|criteria|protocol|if|should|require\w*)\b"
)
CANCER = re.compile(r"\b(?:metasta[st]\w+|\w*carcinoma\w*|malignan\w+|neoplas\w+|cancer)")
AS_IT_WAS = re.compile(r"\b(?:previously \w+|known|prior) $")
CHANGED = re.compile(r"(?<!not )\b(?:doubled|grown|enlarged|increased|larger|smaller|decreased|reduced)\b")
NOT_FINDINGS = IN_HISTORY, HAS_GONE, IS_ADVICE = (
    "It is in the history, and not among the findings.",
    "It is said to have gone.",
    "It reads as advice, and not as a finding.",
)
ONE_OF_MANY = "Others are mentioned with it. Set the nodule count."
MOST_COMPARED, LONGEST_SHARED = 50, 200


def read_prose(text: str, dates: Dates, extract: Extract) -> None:
    after_elsewhere = False
    for statement in statements(text):
        words = statement.text.lower()
        around_is_elsewhere = statement.section == "elsewhere" or is_about_elsewhere(words)
        around_is_elsewhere |= after_elsewhere and not LUNG.search(words)
        mentions = mentions_in(words, is_listed=statement.section == "nodules")
        if not mentions and statement.section != "history" and not around_is_elsewhere and _may_be_a_finding(words):
            extract.skipped.append(Skipped(quoted(statement.text), "It does not name a nodule."))
        for mention in mentions:
            match _read(mention, statement, words, dates, around_is_elsewhere):
                case Found() as found if statement.section == "summary" and _repeats(found, extract):
                    extract.skipped.append(Skipped(found.evidence, "It repeats a nodule above.", may_be_nodule=False))
                case Found() as found:
                    extract.nodules.append(found)
                case Skipped() as skipped:
                    extract.skipped.append(skipped)
        after_elsewhere = is_about_elsewhere(words) and not re.search(r"\b(?:no|normal|unremarkable)\b", words)


def _may_be_a_finding(words: str) -> bool:
    cancer = CANCER.search(words)
    is_cancer = (
        cancer and LUNG.search(words) and not DENIED.search(words[max(0, cancer.start() - 120) : cancer.start()])
    )
    return bool(is_cancer) or any(size.role == "whole" for size in sizes_in(words))


def _read(
    mention: Mention, statement: Statement, whole: str, dates: Dates, around_is_elsewhere: bool
) -> Found | Skipped | None:
    words, at = whole[mention.start : mention.end], mention.at - mention.start
    evidence = quoted(statement.text[mention.start : mention.end])
    is_measured = any(size.role != "other" for size in mention.sizes)
    names_lung = bool(LUNG.search(words))
    if mention.kind == "other" or is_elsewhere(words, at):
        is_doubtful = names_lung if mention.kind == "other" else names_lung or not ORGAN.search(words)
        return Skipped(evidence, NOT_A_LUNG_NODULE, is_doubtful) if is_measured else None
    if DENIED.search(whole[max(0, mention.at - 120) : mention.at]) or NONE_SEEN.match(words, at):
        return None
    if not names_lung and (around_is_elsewhere or mention.kind == "lesion"):
        return Skipped(evidence, "It is not said to be in the lung.") if is_measured else None
    if reason := _why_not(mention, words, statement):
        return Skipped(evidence, reason)
    return _found(mention, whole, dates, evidence)


def _found(mention: Mention, whole: str, dates: Dates, evidence: str) -> Found:
    words, first = whole[mention.start : mention.end], mention.first
    of_all = whole[first.start : first.sizes[0].start][-LONGEST_SHARED:] if first and first.is_plural else ""
    stated = features.features_in(words, is_plural=mention.is_plural)
    has_own_place = SIDE.search(words) or lobes_in(words) or features.LARGEST.search(of_all)
    if not has_own_place and (lobe := features.lobe_in(of_all)):
        stated["lobe"] = lobe
    current, earlier = _scans(mention)
    kind = features.type_in(words) or features.type_in(of_all)
    current = {"date": dates.current, "type": kind} | current | features.place_in(words)
    earlier = earlier and {"date": dates.of_earlier_size(words), "type": features.earlier_type_in(words)} | earlier
    scans = [only_stated(scan) for scan in (earlier, current) if scan]
    is_one_of_many = mention.is_plural and features.LARGEST.search(words)
    return Found(evidence, scans, stated, [ONE_OF_MANY] if is_one_of_many else [])


def _scans(mention: Mention) -> tuple[Values, Values]:
    """The current sizes, and the earlier ones. The first that is given of each counts."""
    current: Values = {}
    earlier: Values = {}
    for size in reversed(mention.sizes):
        if size.role in ("whole", "short", "solid_part"):
            (earlier if size.is_earlier else current).update(size.as_inputs())
    return current, earlier


def _why_not(mention: Mention, words: str, statement: Statement) -> str:
    roles = {size.role for size in mention.sizes if not size.is_earlier}
    if statement.section == "history":
        return IN_HISTORY
    if GONE.search(words):
        return HAS_GONE
    if (
        ADVICE.search(words)
        and not features.lobe_in(words)
        and (mention.is_plural or ADVICE.search(words[: mention.span[0] - mention.start]))
    ):
        return IS_ADVICE
    current, earlier = _scans(mention)
    if has_whole_size(current):
        is_outdated = not earlier and AS_IT_WAS.search(mention.sizes[0].lead_in) and CHANGED.search(words)
        return "It has changed, and only its earlier size is given." if is_outdated else ""
    if "inexact" in roles:
        return "Its size is a range or a limit."
    if roles - {"other"}:
        return "Neither its long axis nor its volume is given."
    return "Only an earlier size is given." if any(size.is_earlier for size in mention.sizes) else "No size is given."


def _repeats(found: Found, extract: Extract) -> bool:
    """A conclusion often rounds a size, or gives the mean."""
    again = found.scans[-1]
    for known in extract.nodules[:MOST_COMPARED]:
        scan, lobes = known.scans[-1], {one.features.get("lobe") for one in (found, known)} - {None}
        long, mm = scan.get("long_axis_mm", 0), again.get("long_axis_mm", 0)
        same_length = long and mm and (scan.get("short_axis_mm") or long) - 0.5 <= mm <= long + 0.5
        if len(lobes) <= 1 and (same_length or scan.get("volume_mm3", 0) == again.get("volume_mm3")):
            return True
    return False
