"""Finds each length and volume, and tells from the words beside it what it measures and when."""

import re
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from app.extraction.extract import Values
from app.extraction.text.dates import DATE

NUMBER = r"(?:\d{1,3}(?:,\d{3})+(?:\.\d{1,12})?(?= ?(?:mm ?\^?3|cu))|\d{1,7}(?:\.\d{1,12}|,\d\d?(?!\d))?|\.\d{1,3})"
VOLUME_UNIT = r"[cm]m\^?3|cubic (?:[cm]m|[a-z]+met\w+)|cu\.? ?[cm]m|ml|cc"
LENGTH_UNIT = r"[cm]ms?|(?:milli|centi)met(?:re|er)s?"
BY = r" ?(?:x|\*|by) ?"
SIZE = re.compile(
    rf"(?<![\d.])(?:{NUMBER}[ -]?(?P<volume>{VOLUME_UNIT})"
    rf"|(?:{NUMBER} ?(?:[cm]m)?(?: \(?(?:ap|tr|cc)\)?)?{BY}){{0,2}}{NUMBER}[ -]?(?:{LENGTH_UNIT})(?!2))(?![a-z])"
)
PART = re.compile(rf"({NUMBER})[ -]?(cubic |cu\.? ?)?([cm][a-z])?(?:\^?3)?")
SOLID_PART = r"(?:solid (?:component|part|core|portion|focus|element|cent(?:re|er))|(?<!-)\bcore)"

Role = Literal["whole", "short", "mean", "solid_part", "inexact", "other"]
ABOUT = r"(?:(?:approx\w*\.?|about|around|roughly|just|only|~) ?)?"
LINKING = r"is|of|was|now|also|which|measur\w+|size|diameter|volume|vol|previously|mm3|mm"
LINK = rf"(?:[ :=(,]|\b(?:{LINKING})\b){{0,12}}{ABOUT}$"
# What the words before a size, or else those after it, show it to be. The first that matches applies.
ROLES: tuple[tuple[Role, re.Pattern[str], re.Pattern[str]], ...] = tuple(
    (role, re.compile(before), re.compile(after))
    for role, before, after in list[tuple[Role, str, str]](
        [
            (
                "other",
                rf"(?:\b(?:by|within|increase of|growth of)|\+|\b(?:thickness|slices?|collimation|wall|depth|distance"
                rf"(?: \w+){{0,4}}|contrast|omnipaque|cavity)\b){LINK}",
                r" (?:from (?:the|a)\b|from (?:pleura|fissure)|away|above|below|deep|(?:superior|inferior|proximal|"
                r"distal|"
                r"lateral|medial|anterior|posterior) to|thick|slice|section|recon|collim|(?:of )?(?:iv |"
                r"iodinated )?contrast|"
                r"larger|smaller|increase|growth|threshold|cut-?off)",
            ),
            (
                "inexact",
                rf"(?:[<>]=?|\b(?:than|under|below|over|above|at least|sub-?|exceed\w*|or equal to)|\d ?(?:[cm]m ?)?-"
                rf"|\bbetween(?: [\d.]+(?: ?[cm]m)? and)?|rang\w+(?: in size)? from|\d(?: ?[cm]m)? to) ?{ABOUT}$",
                r"(?: in \w+)?,? or (?:less|more|smaller|larger|greater|under|over)| ?(?:-|to) ?[\d.]+ ?[cm]m\b",
            ),
            (
                "solid_part",
                rf"(?:{SOLID_PART}|\bsolid(?= vol| diam)){LINK}|{SOLID_PART} (?:[a-z]+ ){{1,5}}(?:from|to|at) $",
                rf"\)? (?:(?:new|central|eccentric|peripheral|internal|enlarging) )*{SOLID_PART}|"
                rf",? (?:of which )?is solid",
            ),
            (
                "mean",
                rf"\b(?:mean|average|effective|equivalent)(?: axial)?{LINK}",
                r" (?:in )?(?:mean|average)\b(?![a-z ]*[:=]? ?\d)| \((?:mean|average)(?: diameter)?\)",
            ),
            (
                "short",
                rf"\b(?:short(?:est)?(?:.axis)?|min(?:imum)?\.?){LINK}",
                r" (?:in )?short.axis(?![a-z ]*[:=]? ?\d)",
            ),
        ]
    )
)
CHANGE = re.compile(rf"\bfrom (?:{ABOUT}{NUMBER})? ?$")
TO_ITS_END = re.compile(r"(?<!up )\bto (?:\w+ )?$")
RANGING = re.compile(r"\b(?:rang|vary|varie)\w*")
FROM_BARE = re.compile(rf"\bfrom ({NUMBER}) to $")
THEN = r"(?:previous|prior|earlier|baseline|last|old|initial|comparison)"
SAID_BEFORE = re.compile(
    rf"\b(?:previously|formerly|prev\b|{THEN}(?: \w+){{0,3}} ?(?:\([^()]*\))? ?[:=]|{THEN}(?: volume| size|"
    rf" diameter)? $"
    rf"|(?:on|in|at) (?:the )?{THEN}[^,;]*,? (?:it|this) (?:was|measured)|had been)"
)
SAID_AFTER = re.compile(
    rf"\)?(?: in (?:diameter|size))?,? \(?(?:previously(?=[).;]|$|,| (?:and|to|on)\b)|before\b|last year|"
    rf"\w+ (?:months?|years?) "
    rf"(?:ago|earlier)|(?:on|in|at) (?:the )?{THEN}\b)"
)
HINTED = re.compile(rf"\b(?:was|were|measured|compared|versus|vs|from|against|{THEN})\b")
DATED = re.compile(rf" \(?(?:on|in) (?:the ct of )?(?:{DATE.pattern}|(?:[a-z]+ )?20\d\d)")
NOW = re.compile(r"\b(?:now|today|current(?:ly)?|present)\b")
NOW_AFTER = re.compile(
    r" \(?(?:(?:on|in|at) (?:the )?)?(?:today|current|present|this (?:study|scan|ct)|now\b(?! \w*\d| meas))"
)
ONLY_SEEN_BEFORE = re.compile(r"\bpreviously (?:\w+ed|seen|known|shown)\b(?<!measured)|\bas previously")
REACH = 80


@dataclass(slots=True)
class Size:
    start: int
    end: int
    values: list[float]  # the largest first, in mm or mm³
    is_volume: bool
    role: Role = "whole"
    is_earlier: bool = False
    may_be_earlier: bool = False  # if its nodule has another size that is not
    is_now: bool = False  # and said to be
    year: str = ""  # of a date that follows it
    lead_in: str = ""  # the words since the size before

    def as_inputs(self) -> Values:
        if self.role == "solid_part":
            return {"solid_volume_mm3" if self.is_volume else "solid_diameter_mm": self.values[0]}
        if self.is_volume:
            return {"volume_mm3": self.values[0]}
        if self.role == "short":
            return {"short_axis_mm": self.values[-1]}
        # Of three dimensions, nothing says which is the short axis in the plane of the long one.
        return {"long_axis_mm": self.values[0]} | ({"short_axis_mm": self.values[1]} if len(self.values) == 2 else {})


def measure(found: re.Match[str]) -> Size:
    parts = PART.findall(found[0])
    last_unit, power = parts[-1][2], 3 if found["volume"] else 1
    values = [
        float(_decimal(digits) * (10**power if (unit or last_unit) in ("cm", "ce", "ml", "cc") else 1))
        for digits, _, unit in parts
    ]
    return Size(found.start(), found.end(), sorted(values, reverse=True), bool(found["volume"]))


def _decimal(digits: str) -> Decimal:
    return Decimal(re.sub(r",(?=\d{3})", "", digits).replace(",", "."))


def sizes_in(words: str) -> list[Size]:
    sizes: list[Size] = []
    for found in SIZE.finditer(words):
        size, last = measure(found), sizes[-1] if sizes else None
        before, after = words[max(0, size.start - REACH) : size.start], words[size.end : size.end + REACH]
        size.lead_in = words[max(last.end if last else 0, size.start - REACH) : size.start]
        is_change = not RANGING.search(before)
        if is_change and (bare := FROM_BARE.search(before)):  # from 5 to 7 mm
            unit = found[0].lstrip("0123456789., ")
            sizes += _with_unit(f"{bare[1]} {unit}", size, before[: bare.start(1)])
            size.role = sizes[-1].role if sizes else "whole"
        elif is_change and last and last.is_earlier and TO_ITS_END.search(size.lead_in):
            size.role = last.role
        else:
            starts_change = is_change and bool(CHANGE.search(before))
            is_split = re.search(r"(?<![\d./])\d\d? $", before) and re.match(r"\d{3}\b", found[0])  # 1 250 mm3
            size.role = "inexact" if is_split else _role(before, "" if starts_change else after)
            _place_in_time(size, last, after, starts_change=starts_change)
        sizes.append(size)
    return sizes


def _with_unit(text: str, at: Size, before: str) -> list[Size]:
    found = SIZE.fullmatch(text)
    return [Size(at.start, at.start, measure(found).values, at.is_volume, _role(before, ""), True)] if found else []


def _role(before: str, after: str) -> Role:
    return next((role for role, lead, tail in ROLES if lead.search(before) or tail.match(after)), "whole")


def _place_in_time(size: Size, last: Size | None, after: str, *, starts_change: bool) -> None:
    lead_in = ONLY_SEEN_BEFORE.sub("", size.lead_in)
    is_now = bool(NOW.search(lead_in))
    size.is_now = is_now or bool(NOW_AFTER.match(after))
    size.year = dated[0][-4:] if (dated := DATED.match(after)) else ""
    since_now = NOW.split(lead_in)[-1]
    goes_with_last = (
        last is not None
        and not is_now
        and bool(re.fullmatch(r"[ ,(/]*(?:and |with a )?(?:vol\w*[ :]*(?:of )?)?", lead_in))
    )
    size.is_earlier = bool(
        starts_change
        or SAID_BEFORE.search(since_now)
        or SAID_AFTER.match(after)
        or (goes_with_last and last and last.is_earlier and last.is_volume != size.is_volume and ")" not in lead_in)
    )
    size.may_be_earlier = bool(HINTED.search(since_now) or (size.year and not size.is_now)) or bool(
        goes_with_last and last and last.may_be_earlier and last.is_volume != size.is_volume
    )
    # "A 4 mm solid component (previously 2 mm)"
    is_about_last = len(lead_in) < 45 and not re.search(r"nodule|overall|total|whole|\bit\b|\b(?:the|an?) $", lead_in)
    is_about_last &= size.role == "whole" and (size.is_earlier or size.may_be_earlier or is_now)
    if is_about_last and last and last.role in ("solid_part", "mean") and size.is_volume == last.is_volume:
        size.role = last.role
