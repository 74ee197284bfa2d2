"""What the words about one nodule say of its lobe, type and features."""

import re

from app.extraction.extract import Values, only_stated
from app.extraction.text.sites import lobes_in
from app.extraction.text.sizes import SOLID_PART

TYPES = {
    "part_solid": re.compile(
        rf"\b(?:(?:part|partly|partially|semi).?solid|psns?|mixed (?:density|attenuation|solid|ground)|{SOLID_PART})"
    ),
    "non_solid": re.compile(r"\b(?:non.?solid|ground.?glass|p?gg[no]s?)\b(?! (?:halo|change|rim))"),
    "solid": re.compile(r"(?<!sub[- ])\bsolid\b"),
}
DENIED = re.compile(
    r"\b(?:no|not|without|nor)\b (?:[a-z]+ ){0,3}?(?:solid \w+|ground.?glass)|solid component: (?:no|none|nil)"
)
AROUND_IT = re.compile(r"\b(?:surrounding|adjacent|background|halo of|perilesional) ground.?glass")
WAS = re.compile(
    r"\b(?:previously|was|formerly) (?:an? )?(?:pure(?:ly)? )?(?:[\d.]+ ?mm )?(?:ground.?glass|(?:\w+.)?solid|p?ggn)\b"
)
NOT_SPICULATED = re.compile(
    r"\b(?:non.?|un|(?:no|not|without) (?:[a-z]+,? ){0,3})spicul|spicul\w+ ?(?:[:=]|is|are) ?(?:no|not|absent|none)\b"
)
SPICULATED = re.compile(r"\b(?:spicul(?:ated|ation|ar)|spiky)")
CALCIFIED = re.compile(r"\b(?:calcified|calcific|(?:popcorn|central|laminated|diffuse) calcification)\b")
LYMPH_NODE = re.compile(r"\bipln|\b(?:intrapulmonary|(?:peri|intra)-?fissural) (?:lymph )?node")
OF_ANOTHER = re.compile(
    r"\b(?:adjacent|near|next to|beside|abut\w*|close to|separate|unlike|alongside|among|background|surround\w*|also|"
    r"elsewhere|other|associated|(?:and|with) (?:an?|\w+ed)|(?:superior|inferior|medial|lateral|\w+erior) to)\b"
)
# A benign feature ends follow-up, so it is proposed only when nothing in the words weakens it.
HEDGE = re.compile(
    r"\?|\b(?:non|not|no|un\w*calc\w+|part\w*|eccentric\w*|punctate|stippled|peripheral(?:ly)? calc\w+|some|"
    r"possibl[ey]|probabl[ey]|likely|"
    r"may|might|could|or|atypical|favou?r\w*|suggest\w*|query|presum\w+)\b"
)
NEW = re.compile(
    r"(?<!no )(?<!not )\b(?:new|newly)\b(?! (?:[\d.]+ ?mm )?(?:solid (?:comp|part|core)|spicul\w+ion|cavit))(?!: no)"
)
PLEURAL = re.compile(r"\b(?:pleural(?:ly)?.based|juxta.?pleural|pleural nodule)")
LARGEST = re.compile(r"\b(?:largest|larger|biggest|dominant)\b")
SERIES = re.compile(r"\b(?:series|se|ser)[.: #]{0,3}(\d{1,6})\b")
IMAGE = re.compile(r"(?<!/)\b(?:image|img?|slice)[.: #]{0,3}(\d{1,6})\b(?![-/.]\d| ?mm)")
BOTH = re.compile(r"\bseries/image[: ]+(\d{1,6})/(\d{1,6})\b")


def type_in(words: str) -> str | None:
    words = AROUND_IT.sub("", DENIED.sub("", WAS.sub("", words)))
    if TYPES["part_solid"].search(words):
        return "part_solid"
    is_non_solid = bool(TYPES["non_solid"].search(words))
    is_solid = bool(TYPES["solid"].search(TYPES["non_solid"].sub("", words)))
    return None if is_solid == is_non_solid else "solid" if is_solid else "non_solid"


def earlier_type_in(words: str) -> str | None:
    was = WAS.search(words)
    return type_in(was[0].partition(" ")[2]) if was else None


def lobe_in(words: str) -> str | None:
    """Of several nodules, only the largest is measured, and the others may be anywhere."""
    lobes = lobes_in(LARGEST.split(words, 1)[-1]) or lobes_in(words)
    return lobes.pop() if len(lobes) == 1 else None


def place_in(words: str) -> Values:
    if both := BOTH.search(words):
        return {"series": int(both[1]), "image": int(both[2])}
    return {name: int(found[1]) for name, one in (("series", SERIES), ("image", IMAGE)) if (found := one.search(words))}


def features_in(words: str, *, is_plural: bool) -> Values:
    own = OF_ANOTHER.split(words, 1)[0]
    benign = "calcification" if CALCIFIED.search(own) else "lymph_node" if LYMPH_NODE.search(own) else None
    stated = {
        "lobe": lobe_in(words),
        "spiculated": False if NOT_SPICULATED.search(words) else True if SPICULATED.search(words) else None,
        "new": bool(NEW.search(words)) or None,
        "pleural": bool(PLEURAL.search(words)) or None,
        "benign_feature": None if is_plural or HEDGE.search(words.replace("non-specific", "")) else benign,
    }
    return only_stated(stated)
