"""From a file's bytes to its report, or a refusal."""

import logging
import warnings
import zlib
from io import BytesIO

from pydicom import uid
from pydicom.filereader import read_dataset

from app.entry.problems import Unreadable
from app.extraction.dicom.content import Report, report_of
from app.extraction.dicom.framing import Framing, damaged

MOST_MB = 20
MOST_BYTES = MOST_MB * 1024 * 1024
PREAMBLE, MAGIC = 128, b"DICM"
SOP_CLASS, TRANSFER_SYNTAX = 0x00020002, 0x00020010
STRUCTURED_REPORTS = b"1.2.840.10008.5.1.4.1.1.88."


def open_report(data: bytes) -> Report:
    body, implicit = _body(data)
    Framing(body).check(implicit=implicit)
    _silence_pydicom()
    try:
        report = report_of(read_dataset(BytesIO(body), is_implicit_VR=implicit, is_little_endian=True))
    except Exception:  # pydicom raises many kinds, and their text can quote the file
        report = None
    # A file cut between two top-level elements is well framed, but loses its content, which comes last.
    if report is None or not report.content:
        raise damaged()
    return report


def _body(data: bytes) -> tuple[bytes, bool]:
    """The data set, and whether its value representations are implicit."""
    if len(data) > MOST_BYTES:
        raise Unreadable("too_large", f"This file is over {MOST_MB} MB. A structured report is far smaller.")
    if not data.startswith(MAGIC, PREAMBLE):
        raise Unreadable("not_dicom", "This is not a DICOM file.")
    framing = Framing(data, PREAMBLE + len(MAGIC))
    meta = framing.file_meta()
    sop_class, syntax = meta.get(SOP_CLASS), meta.get(TRANSFER_SYNTAX, b"").rstrip(b"\0 ").decode("latin-1")
    if not sop_class or not syntax:
        raise damaged()
    if not sop_class.startswith(STRUCTURED_REPORTS):
        raise Unreadable(
            "not_a_report",
            "This DICOM file is an image or another object, not a structured report. Export the SR series.",
        )
    if syntax == uid.ExplicitVRBigEndian:
        raise Unreadable("big_endian", "This DICOM file is big endian, a retired form. Export it as little endian.")
    body = _inflated(data[framing.at :]) if syntax == uid.DeflatedExplicitVRLittleEndian else data[framing.at :]
    return body, syntax == uid.ImplicitVRLittleEndian


def _inflated(body: bytes) -> bytes:
    inflater = zlib.decompressobj(-zlib.MAX_WBITS)
    try:
        inflated = inflater.decompress(body, MOST_BYTES + 1)
    except zlib.error:
        raise damaged() from None
    if len(inflated) > MOST_BYTES:
        raise Unreadable("too_large", f"This file unpacks to over {MOST_MB} MB. A structured report is far smaller.")
    if not inflater.eof:
        raise damaged()
    return inflated


def _silence_pydicom() -> None:
    """Its warnings quote the file. This is never undone, since another thread may still be reading."""
    logging.getLogger("pydicom").setLevel(logging.CRITICAL + 1)
    warnings.filterwarnings("ignore", module=r"pydicom(\.|$)")
