"""Any workbook's visible sheets."""

import io
import struct
import zipfile
import zlib
from xml.etree.ElementTree import ParseError
from xml.parsers.expat import ExpatError

from python_calamine import CalamineError
from xlrd.biffh import XLRDError
from xlrd.compdoc import CompDocError

from app.worklist.formats.grid import Grid, check_unpacked_size, damaged
from app.worklist.formats.ods import read_ods
from app.worklist.formats.xls import read_xls
from app.worklist.formats.xlsx import read_xlsx

ZIP, OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
# These libraries report a damaged file in whatever way it happens to break them.
DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, ParseError, ExpatError, CalamineError, XLRDError, CompDocError, struct.error),
    *(ArithmeticError, AssertionError, AttributeError, EOFError, LookupError, RuntimeError, TypeError, ValueError),
)


def is_workbook(data: bytes) -> bool:
    return data.startswith((ZIP, OLE))


def read_workbook(data: bytes, most_rows: int | None) -> list[Grid]:
    try:
        if data.startswith(OLE):
            return read_xls(data)
        packed = zipfile.ZipFile(io.BytesIO(data))
        check_unpacked_size(packed, most_rows)
        return read_ods(packed, most_rows) if "content.xml" in packed.namelist() else read_xlsx(data, packed, most_rows)
    except DAMAGE:
        raise damaged() from None
