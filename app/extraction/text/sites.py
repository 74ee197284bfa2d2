"""Whether some words are about the lung, and which lobe."""

import re

LUNG = re.compile(
    r"\b(?:lungs?\b(?! (?:parenchyma )?window|-rads| cancer)|(?:intra)?pulmonary(?! arter| trunk| vein)|parenchymal|"
    r"r[uml]l|l[ul]l|lingula\w*|(?:upper|middle|lower) (?:lobes?|zones?)|(?:peri|juxta)?fissur\w+|(?:sub|"
    r"juxta)-?pleural|"
    r"apex|apical|ground.glass|(?:part|non|sub|semi).?solid|p?gg[no]s?|psn|ipln|pfn)\b"
)
ORGAN = re.compile(
    r"\b(?:(?:para)?thyroid\w*|isthmus|adrenals?|suprarenal|surrenal|liver|hepatic|kidneys?|renal|spleen|splenic|"
    r"pancrea\w+|gall ?bladder|breasts?|mammary|retroareolar|quadrant|axill\w+|skin|(?:sub)?cutaneous|neck|cervical|"
    r"supraclavicular|abdom\w+|(?:retro)?periton\w+|mesenter\w+|oment\w+|stomach|gastric|pelvi\w+|ovar\w+|prostat\w+|"
    r"brain|parotid|bones?|osseous|sclerotic|lytic|muscle|(?:upper|lower) pole|"
    r"in the (?:\w+ )?(?:trachea|mediastinum|chest wall)|segment (?:[2-8]|i{2,3}|iv|"
    r"vi{0,3})[ab]?)\b(?! (?:cell )?(?:cancer|carcinoma|primary|malignancy))"
)
# A lung nodule may be said to lie beside one of these.
NEIGHBOUR = re.compile(
    r"\b(?:mediastin\w+|thym\w+|\w{0,4}trachea\w?|\w{0,4}carinal|prevascular|\w{0,4}cardi(?:al|ac|um|ophrenic)|heart|"
    r"(?:left|right) lobe|o?esophag\w+|chest wall|ribs?|vertebra\w*|stern\w+|hil(?:ar|um|us))\b"
)

SHORT = re.compile(r"\b(r[uml]l|l[ul]l)\b")
SIDE = re.compile(r"\b(right|left|rt|lt|both|bilateral)\b")
LEVEL = re.compile(
    r"\b(upper|middle|lower)(?= lobe|(?:(?<=t upper)|(?<=t lower)|(?<=t middle))(?:,|$)| (?:and|"
    r"or) (?:\w+ )?(?:middle|lower) lobe)|\b(lingula)"
)
LOBES = {("r", "upper"): "RUL", ("r", "lower"): "RLL", ("l", "upper"): "LUL", ("l", "lower"): "LLL"}


def is_about_elsewhere(words: str) -> bool:
    return bool(ORGAN.search(words) or NEIGHBOUR.search(words)) and not LUNG.search(words)


def is_elsewhere(words: str, at: int) -> bool:
    """Of the thing that is named at `at`. Where both the lung and another organ are named, the nearer has it."""
    just_before = " ".join(words[max(0, at - 40) : at].split()[-2:])
    if is_about_elsewhere(just_before) and "," not in just_before:
        return True
    if re.search(rf"\blobe of the (?:\w+ )?{ORGAN.pattern}", words):
        return True
    lung, organ = ([abs(found.start() - at) for found in site.finditer(words)] for site in (LUNG, ORGAN))
    if lung and organ:
        return min(organ) < min(lung)
    return is_about_elsewhere(words)


def lobes_in(words: str) -> set[str | None]:
    """Every lobe that is named, with None for one whose side is in doubt."""
    lobes: set[str | None] = {short.upper() for short in SHORT.findall(words)}
    for level in LEVEL.finditer(words):
        if level[2] or level[0] == "middle":
            lobes.add("lingula" if level[2] else "RML")
        else:
            lobes.add(LOBES.get((_side(words, level), level[1])))
    return lobes - {"LUL"} if "lingula" in lobes else lobes


def _side(words: str, level: re.Match[str]) -> str:
    before, after = words[max(0, level.start() - 80) : level.start()], words[level.end() : level.end() + 80]
    beside = re.search(rf"{SIDE.pattern} (?:lung,? )?$", before) or re.match(rf" lobe of the {SIDE.pattern}", after)
    sides = {side[0] for side in ([beside[1]] if beside else SIDE.findall(f"{before} {after}"))}
    return sides.pop() if len(sides) == 1 else ""
