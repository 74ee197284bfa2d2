"""Bytes into text, for every file that users bring."""

import chardet

from app.entry.problems import Unreadable

# Unrestricted, the detector misreads short files.
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")


def encoding_of(data: bytes) -> str:
    if encoding := chardet.detect(data, max_bytes=len(data) + 1, include_encodings=ENCODINGS)["encoding"]:
        return encoding
    raise not_text()


def decode(data: bytes) -> str:
    try:
        return data.decode(encoding_of(data))
    except UnicodeError:
        raise not_text() from None


def not_text() -> Unreadable:
    return Unreadable("not_text", "The file is not text in UTF-8, UTF-16 or Windows encoding.")
