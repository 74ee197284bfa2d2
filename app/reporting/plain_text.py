"""ASCII that any reporting system takes, and that still means the same."""

import re

from anyascii import anyascii

# HL7 reserves | ^ ~ \ and &, and an editor that takes markup would swallow what is between < and >.
IN_WORDS = {"<=": "at most", ">=": "at least", "<": "under", ">": "over", "~": "about", "&": "and"}
SIGN = re.compile(r" ?(--?>|=>|<=|>=|[<>~&]) ?")  # the first two are arrows
RESERVED, NOT_ASCII = re.compile(r"[|^~\\&<>]"), re.compile(r"[^\x00-\x7f]")
SEPARATORS = str.maketrans({"|": "/", "\\": "/", "^": "**"})
# Where the library's choice would mislead: 3½ would be 31/2, and ≠ would be =.
SYMBOLS = {"×": "x", "→": "->", "≈": "~", "≠": "not", "↑": "up", "↓": "down", "½": " 1/2", "¼": " 1/4", "¾": " 3/4"}


def ascii_only(text: str) -> str:
    text = NOT_ASCII.sub(lambda found: SYMBOLS.get(found[0]) or anyascii(found[0]), text)
    return SIGN.sub(_in_words, text.replace("m^", "m").translate(SEPARATORS)) if RESERVED.search(text) else text


def _in_words(sign: re.Match[str]) -> str:
    before, after = sign.string[sign.start() - 1 : sign.start()], sign.string[sign.end() : sign.end() + 1]
    return ("" if before in "(\n" else " ") + IN_WORDS.get(sign[1], "to") + ("" if after in ")\n" else " ")
