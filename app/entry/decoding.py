"""Bytes into text, for every file that users bring."""

from charset_normalizer import from_bytes

from app.entry.problems import Unreadable


def decode(data: bytes) -> str:
    # Unrestricted, the detector misreads short files.
    best = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1).best()
    if best is None:
        raise Unreadable("not_text", "The file is not text in UTF-8, UTF-16 or Windows encoding.")
    return str(best).removeprefix("\ufeff")
