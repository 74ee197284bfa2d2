"""Checks that a data set is whole and of a bearable size, before pydicom parses it.

pydicom reads a truncated file as far as it goes, without complaint, and sets no limit on depth or number.
"""

import struct

from pydicom.datadict import dictionary_VR, keyword_dict
from pydicom.valuerep import EXPLICIT_VR_LENGTH_32, STANDARD_VR

from app.entry.problems import Unreadable

DEEPEST = 20  # sequences within sequences; a real report has about seven
MOST_ELEMENTS = 100_000  # a nodule takes a few hundred

ITEM, END_OF_ITEM, END_OF_SEQUENCE = 0xFFFEE000, 0xFFFEE00D, 0xFFFEE0DD
UNDEFINED_LENGTH = 0xFFFFFFFF
CHARACTER_SET, LONGEST_CHARACTER_SET = 0x00080005, 256
SEQUENCES = {tag for tag in keyword_dict.values() if dictionary_VR(tag) == "SQ"}


def damaged() -> Unreadable:
    return Unreadable("damaged", "This DICOM file is damaged or cut short. Export it again.")


class Framing:
    """Steps over elements by their stated lengths, each of which must fit inside its parent's."""

    def __init__(self, data: bytes, start: int = 0) -> None:
        self.data, self.at, self.count = data, start, 0

    def file_meta(self) -> dict[int, bytes]:
        values = {}
        while self.data.startswith(b"\x02\x00", self.at):
            tag, _, length = self._header(len(self.data), implicit=False)
            values[tag] = self._take(length, len(self.data))
        return values

    def check(self, *, implicit: bool) -> None:
        self._data_set(len(self.data), len(self.data), implicit, depth=0)

    def _data_set(self, length: int, limit: int, implicit: bool, depth: int) -> None:
        delimited = length == UNDEFINED_LENGTH
        end = limit if delimited else self._end(length, limit)
        seen = set()
        while delimited or self.at < end:
            tag, vr, size = self._header(end, implicit)
            if delimited and tag == END_OF_ITEM:
                return
            if tag >= ITEM or tag in seen or (tag == CHARACTER_SET and size > LONGEST_CHARACTER_SET):
                raise damaged()
            seen.add(tag)
            if vr == "SQ" or (vr == "UN" and (tag in SEQUENCES or size == UNDEFINED_LENGTH)):
                self._sequence(size, end, implicit=vr == "UN", depth=depth + 1)
            elif tag in SEQUENCES:
                raise damaged()
            else:
                self.at = self._end(size, end)

    def _sequence(self, length: int, limit: int, implicit: bool, depth: int) -> None:
        if depth > DEEPEST:
            raise Unreadable("too_deep", f"This DICOM file is nested more than {DEEPEST} levels deep.")
        delimited = length == UNDEFINED_LENGTH
        end = limit if delimited else self._end(length, limit)
        while delimited or self.at < end:
            tag, _, size = self._header(end, implicit=True)
            if delimited and tag == END_OF_SEQUENCE:
                return
            if tag != ITEM:
                raise damaged()
            self._data_set(size, end, implicit, depth)

    def _header(self, limit: int, implicit: bool) -> tuple[int, str, int]:
        """An element's tag, value representation and length."""
        self.count += 1
        if self.count > MOST_ELEMENTS:
            raise Unreadable("too_many_items", f"This DICOM file has more than {MOST_ELEMENTS:,} items.")
        group, element, rest = struct.unpack("<HH4s", self._take(8, limit))
        tag = group << 16 | element
        if implicit or tag >= ITEM:
            return tag, "UN", int.from_bytes(rest, "little")
        vr = rest[:2].decode("latin-1")
        if vr not in STANDARD_VR:
            raise damaged()
        length = self._take(4, limit) if vr in EXPLICIT_VR_LENGTH_32 else rest[2:]
        return tag, vr, int.from_bytes(length, "little")

    def _take(self, length: int, limit: int) -> bytes:
        start, self.at = self.at, self._end(length, limit)
        return self.data[start : self.at]

    def _end(self, length: int, limit: int) -> int:
        if self.at + length > limit:
            raise damaged()
        return self.at + length
