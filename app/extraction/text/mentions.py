"""Cuts a statement into the things that it mentions, each with its own sizes and words."""

import re
from bisect import bisect_right
from dataclasses import dataclass, field
from itertools import pairwise

from app.extraction.text.features import type_in
from app.extraction.text.sites import lobes_in
from app.extraction.text.sizes import Size, sizes_in

THING = re.compile(
    r"\b(?:(?P<nodule>(?:micro)?nodules?|p?ggns?|psns?|ssns?|iplns?|pfns?|granuloma(?:s|ta)?"
    r"|(?:intrapulmonary|(?:peri|intra)-?fissural) (?:lymph )?nodes?)"
    r"|(?P<lesion>(?:nodular )?(?:mass(?: lesion)?(?:es)?|lesions?|tumou?rs?)\b(?! effect)(?!-like)|ggos?|"
    r"(?:nodular|ground.glass|rounded|spiculated|solid) (?:opacit(?:y|ies)|densit(?:y|ies)|formations?|focus))"
    r"|(?P<other>(?:lymph )?nodes?|\w*adenopathy|laps?|effusions?|fluid|cysts?|bullae?|blebs?|aorta|aortic|aneurysm|"
    r"arter(?:y|ies)|"
    r"trunk|atelectasis|consolidations?|collapse|hernia|\w*stones?|calcul(?:us|i)|adenomas?|thickening|pneumothorax|"
    r"plaques?|scar(?:s|ring)?|ha?emangiomas?|lipomas?|goitre|duct|collection|cavit(?:y|ies)|bronchiectasis|"
    r"calcifications|emphysema|fracture|tube|catheter))\b"
)
# Such words describe something already named.
DESCRIBING = re.compile(
    r"(?:\b(?:with|of|for|represent\w*|likely|probabl[ey]|possibl[ey]|presumed|favou?r\w*|to be|as|be|or|typical|no|"
    r"without|"
    r"abut\w*|adjacent to|near|within|beside|surrounding|associated)|[?(])[ ]?(?:an? |the )?(?:(?!and )[a-z-]+ ){0,2}$"
)
SAME_AGAIN = re.compile(r"\b(?:the|this|these|type:|total|whole|overall|entire) $")
FIELD_NAME = re.compile(r" (?:type|size|volume|location|diameter)")
NUMBERED = re.compile(r" ?#?\d\d?\b(?! ?(?:[cm]m|x|\.\d))")
MEASURING = re.compile(r" \(?(?:measur\w+ |of |is )?(?:up to )?")
OPENS_A_PHRASE = re.compile(r"^$|\b(?:an?|new|solid|spiculated),? $")
ADJECTIVES = re.compile(
    r"\)?,?(?: in (?:diameter|size))?,?(?: (?!(?:in|on|at|and|with|is|was|are|were|which|the|an?|no|of|to|"
    r"but)\b)[a-z/-]+,?){0,8} "
)
BREAKS = (
    re.compile(r"[.;] "),
    re.compile(r" (?:and|plus|as well as|while|but|whereas) "),
    re.compile(r", |\) | with "),
)


@dataclass(slots=True)
class Mention:
    kind: str  # nodule, lesion or other
    name: str
    at: int  # where it is named, or else its first size is
    sizes: list[Size] = field(default_factory=list)
    start: int = 0
    end: int = 0
    first: "Mention | None" = None  # of those that one name stands for

    @property
    def is_plural(self) -> bool:
        return self.name.endswith("s") and not self.name.endswith(("mass", "focus"))

    @property
    def span(self) -> tuple[int, int]:
        """From the first to the last of its name and sizes."""
        places = [self.at, *(place for size in self.sizes[:1] + self.sizes[-1:] for place in (size.start, size.end))]
        return min(places), max(places)


def mentions_in(words: str, *, is_listed: bool) -> list[Mention]:
    """A line in a list of nodules, or one with a lobe and a type, need not say "nodule"."""
    sizes = sizes_in(words)
    things = _things(words, sizes)
    if sizes and not things and lobes_in(words) and (is_listed or type_in(words)):
        things = [Mention("nodule", "nodule", 0)]
    places = [thing.at for thing in things]
    for size in sizes if things else ():
        following = bisect_right(places, size.start)
        is_prefix = following < len(things) and _is_prefix(words, size, things[following].at)
        things[following if is_prefix or not following else following - 1].sizes.append(size)
    mentions = [one for thing in things for one in _one_for_each_size(thing)]
    for before, after in pairwise(mentions):
        before.end = after.start = _break_between(words, before.span[1], after.span[0])
    if mentions:
        mentions[-1].end = len(words)
    return mentions


def _things(words: str, sizes: list[Size]) -> list[Mention]:
    """A name with no size of its own may only say more about the thing before it."""
    things: list[Mention] = []
    starts = [size.start for size in sizes]
    for found in THING.finditer(words):
        thing, place = Mention(str(found.lastgroup), found[0], found.start()), bisect_right(starts, found.start())
        if things and not (place and _is_prefix(words, sizes[place - 1], thing.at)):
            to_next_size = words[found.end() : min(starts[place], found.end() + 30)] if place < len(sizes) else None
            if _is_same(words, things[-1], thing) or _only_describes(words, thing, to_next_size):
                continue
        things.append(thing)
    return things


def _is_same(words: str, last: Mention, thing: Mention) -> bool:
    if "other" in (last.kind, thing.kind):
        return False
    end = thing.at + len(thing.name)
    if SAME_AGAIN.search(_before(words, thing)) or FIELD_NAME.match(words, end):
        return True
    # "Nodule 1: a solid nodule"
    is_close = thing.at - last.at < 60 and not re.search(r"[;.] ", words[last.at : thing.at])
    return is_close and bool(NUMBERED.match(words, last.at + len(last.name))) and not NUMBERED.match(words, end)


def _only_describes(words: str, thing: Mention, to_next_size: str | None) -> bool:
    """What is no nodule keeps any size that follows it, so that a nodule is never given one."""
    if to_next_size is not None and (thing.kind == "other" or MEASURING.fullmatch(to_next_size)):
        return False
    return bool(DESCRIBING.search(_before(words, thing)))


def _before(words: str, thing: Mention) -> str:
    return words[max(0, thing.at - 50) : thing.at]


def _is_prefix(words: str, size: Size, at: int) -> bool:
    """As in "a 6 mm solid nodule", and not "a nodule of 6 mm, aorta normal"."""
    between = words[size.end : at] if at - size.end < 100 else ""
    ends_a_clause = between.startswith((",", "),")) and not OPENS_A_PHRASE.search(size.lead_in)
    return size.role not in ("solid_part", "other") and not ends_a_clause and bool(ADJECTIVES.fullmatch(between))


def _one_for_each_size(thing: Mention) -> list[Mention]:
    """As in "nodules of 5 mm in the RUL and 4 mm in the LLL"."""
    sizes, thing.sizes = thing.sizes, []
    mentions, taken = [thing], set[tuple[str, bool]]()
    for size, following in zip(sizes, [*sizes[1:], None], strict=False):
        slot = (size.role, size.is_volume)
        size.is_earlier |= (size.may_be_earlier and slot in taken) or _is_superseded(size, following)
        if size.role == "whole" and not size.is_earlier and slot in taken:
            mentions.append(Mention(thing.kind, thing.name, size.start, first=thing))
            taken.clear()
        mentions[-1].sizes.append(size)
        taken |= set() if size.is_earlier else {slot}
    return mentions


def _is_superseded(size: Size, following: Size | None) -> bool:
    """As in "6 mm in March 2025, and 9 mm today"."""
    if following is None or (following.role, following.is_volume) != (size.role, size.is_volume) or size.is_now:
        return False
    if size.year and following.year:
        following.is_earlier |= size.year == following.year  # which came first is not clear, so neither is current
        return size.year <= following.year
    return following.is_now or bool(size.year and not (following.is_earlier or following.may_be_earlier))


def _break_between(words: str, start: int, end: int) -> int:
    for pattern in BREAKS:
        if found := list(pattern.finditer(words, max(0, start - 1), end)):
            return found[-1].end()
    return end
