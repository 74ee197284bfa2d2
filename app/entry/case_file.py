"""A saved case: the API's case JSON with a format version."""

import json

from app.clinical.case import Case
from app.entry.cases import CASE, FORMAT_VERSION, Site, case_from_json
from app.entry.decoding import decode
from app.entry.problems import Refusal, Unreadable, dotted

LARGEST_FILE = 256 * 1024


def write_case(case: Case) -> bytes:
    saved = {"format_version": FORMAT_VERSION} | CASE.dump_python(case, mode="json", exclude_none=True)
    return json.dumps(saved, indent=2).encode() + b"\n"


def read_case(data: bytes, site: Site) -> Case:
    if len(data) > LARGEST_FILE:
        raise Unreadable("too_large", "The file is too large to be a saved case.")
    text = decode(data)
    try:
        saved = json.loads(text)
    except (ValueError, RecursionError):
        raise Unreadable("damaged", "The file is damaged, or is not a saved case: it is not valid JSON.") from None
    version = saved.get("format_version") if isinstance(saved, dict) else None
    if not isinstance(version, int | float):
        raise Unreadable("foreign", "The file is not a Nodule Desk case: it has no format version.")
    if version > FORMAT_VERSION:
        raise Unreadable("newer", "The file was saved by a newer Nodule Desk. Ask for this one to be upgraded.")
    try:
        return case_from_json(text.encode(), site)
    except Refusal as refusal:
        problem = refusal.problems[0]
        raise Unreadable("damaged", f"The file is damaged at {dotted(problem.path)[:60]}. {problem.message}") from None
