"""Cuts a report into statements, each with the section that it stands in."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from app.extraction.text.sites import is_about_elsewhere

Section = Literal["findings", "nodules", "history", "summary", "elsewhere"]

HEADING = re.compile(r"([a-z][a-z /&,]{2,40})(?::|$)")
SECTIONS: dict[Section, re.Pattern[str]] = {
    "history": re.compile(r"\b(history|indications?|clinical|reason for|question|technique|comparison)\b"),
    "summary": re.compile(r"^(impression|conclusion|summary|opinion|comment|recommendation|plan|outcome)s?$"),
    "nodules": re.compile(r"^(?:lung |pulmonary )?nodules?$"),
    "findings": re.compile(r"^(findings?|report|lungs?|pulmonary|chest|thorax)\b"),
}
BULLET = re.compile(r"^(?:[-*>]+ ?|\(?\d\d?[.)] )")
FIELD = re.compile(
    r"(?:(?:previous|prior|current|baseline|max\w*|mean|average|nodule|total|overall)\.? )*"
    r"(?:location|lobe|site|segment|position|type|consistency|composition|density|attenuation|morphology|size|"
    r"diameters?|"
    r"dimensions|measurements?|long|short|volume|vol|solid|margins?|spicul\w+|series|image|slice|status|change|growth|"
    r"calcif\w+|vdt|doubling|previous|prior|distance|shape)\b[^:=.]{0,30}[:=]"
)
UNIT_FIRST = re.compile(r" ?[(\[]([cm]m3?|ml)[)\]] ?[:=] ?(\d[\d.,]{0,9}(?: ?x ?[\d.]{1,6})?)$")  # Size (mm): 6
ARROW = re.compile(r"(?:from )?\b(\d[\d.,]{0,9}(?: ?x ?[\d.]{1,6})?(?: ?(?:[cm]m3?|ml))?) ?(?:--?|=)> ?(?=\d)")
FULL_STOP = re.compile(r"(?<!\bapprox)(?<!\bvs)(?<!\bcf)(?<!\bim)(?<!\bse)(?<!\bmax)(?<!\bprev)(?<!\bvol)[.?!] ")
CARRIES_ON = re.compile(
    r"(?:it|its|this|they|these|previous(?:ly)?|(?:on|at|in) (?:the )?(?:previous|prior|baseline|"
    r"\d+)(?=[^.]*\d ?[cm]m)|measur\w+|size|volum\w+|vdt|now|"
    r"series|solid (?:component|part)|diameter|max\w*|long axis|no (?:solid comp|spicul)\w+|"
    r"the (?:largest|larger|nodule|lesion|mass|solid (?:component|part|core|portion)|volume|margins?))\b"
)
WRAPPED_FROM = 25  # a line as long as this, with no full stop, was probably broken to fit


@dataclass(slots=True)
class Statement:
    """A sentence, with any that carry on about the same thing."""

    text: str
    section: Section


def statements(text: str) -> Iterator[Statement]:
    section: Section = "findings"
    for line in _lines(text):
        own = section
        if (heading := HEADING.match(line.lower())) and (named := _section(heading[1].strip())):
            stands_alone = not line[heading.end() :].strip()
            own = section if section == "summary" and named in ("findings", "nodules") and not stands_alone else named
            # Reports often go straight on from a line of history, with no further heading.
            section = own if stands_alone or "summary" in (own, section) else "findings"
            if stands_alone:
                continue
        elif not line and section != "summary":
            section = "findings"
        for sentence in _sentences(line):
            if (heading := HEADING.match(sentence.lower())) and heading[0].endswith(":"):
                own = _section(heading[1].strip()) or own
            yield Statement(sentence, own)


def _section(heading: str) -> Section | None:
    if len(heading.split()) > 4:
        return None
    named = (section for section, pattern in SECTIONS.items() if pattern.search(heading))
    return next(named, "elsewhere" if is_about_elsewhere(heading) else None)


def _lines(text: str) -> Iterator[str]:
    """With broken lines mended, and a block of "Size: 6 mm" lines made one."""
    parts: list[str] = []
    for raw in text.splitlines():
        tidy = ARROW.sub(r"from \1 to ", UNIT_FIRST.sub(r": \2 \1", " ".join(raw.split())))
        line = BULLET.sub("", tidy)
        before = parts[-1] if parts else ""
        if before and (FIELD.match(line.lower()) and not _repeats_a_field(line, parts)):
            parts += ["" if before.endswith(":") else ",", f" {line.removesuffix('.')}"]
        elif before and line and line == tidy and _runs_on(before, line):
            parts.append(f" {line}")
        else:
            yield from ["".join(parts)] if parts else ()
            parts = [line]
    yield "".join(parts)


def _repeats_a_field(line: str, parts: list[str]) -> bool:
    """Then it starts the next block."""
    name = line.lower().partition(":")[0]
    return any(part.lower().strip().startswith(f"{name}:") for part in parts[-40:])


def _runs_on(before: str, line: str) -> bool:
    if before[-1] in ".:?!":
        return False
    ends_mid_phrase = re.search(
        r"\b(?:the|an?|in|of|to|from|with|and|measuring|measures|previously|right|left)$", before[-12:]
    )
    return bool(ends_mid_phrase) or (len(before) >= WRAPPED_FROM and line[0].islower())


def _sentences(line: str) -> Iterator[str]:
    cuts = [0, *(stop.end() for stop in FULL_STOP.finditer(line.lower()))]
    cuts = [cut for cut in cuts if not (cut and CARRIES_ON.match(line[cut : cut + 120].lower()))]
    for start, end in zip(cuts, [*cuts[1:], len(line)], strict=True):
        if sentence := BULLET.sub("", line[start:end].strip()):
            yield sentence
