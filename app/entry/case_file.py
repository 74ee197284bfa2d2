"""A saved case: the API's case JSON with a format version."""

import json
from collections.abc import Sequence
from itertools import count, pairwise

from app.clinical.case import Case
from app.entry.cases import CASE_ADAPTER, FORMAT_VERSION, Site, case_from_values
from app.entry.decoding import decode
from app.entry.problems import Problem, Refusal, Unreadable, dotted
from app.entry.strict_json import parse_json

LARGEST_FILE = 256 * 1024
PLACES: dict[str | int, str] = {"nodules": "nodule", "scans": "scan", "ct_dates": "CT"}
DAMAGE = {
    "unknown_key": "It has something called “{key}”, which is not part of a case.",
    "repeated_key": "It gives “{key}” twice.",
    "wrong_type": "Part of it is not laid out as a case is.",
}


def write_case(case: Case) -> bytes:
    values = CASE_ADAPTER.dump_python(case, mode="json", exclude_none=True)
    ids = nodule_ids([nodule.id for nodule in case.nodules])
    values["nodules"] = [{"id": own} | nodule for own, nodule in zip(ids, values["nodules"], strict=True)]
    return json.dumps({"format_version": FORMAT_VERSION} | values, indent=2).encode() + b"\n"


def nodule_ids(given: Sequence[str | None]) -> list[str]:
    """Each nodule's own, or else a number that no other has."""
    taken = {own.lstrip("0") for own in given if own}
    unused = (number for number in map(str, count(1)) if number not in taken)
    return [own or next(unused) for own in given]


def is_case_file(data: bytes) -> bool:
    """Whether it is meant to be one: it is empty, or opens as JSON does, in any encoding that is read."""
    opening = data[:200].translate(None, b"\xef\xbb\xbf\xff\xfe\0 \t\r\n")
    return not data or (opening.startswith((b"{", b"[{")) and not opening.startswith(b"{\\rtf"))


def read_case(data: bytes, site: Site) -> Case:
    if len(data) > LARGEST_FILE:
        raise Unreadable("too_large", "The file is too large to be a saved case.")
    try:
        saved = parse_json(decode(data))
        _check_version(saved.pop("format_version", None) if isinstance(saved, dict) else None)
        return case_from_values(saved, site)
    except Refusal as refusal:
        raise Unreadable("damaged", _in_plain_words(refusal.problems[0])) from None


def _in_plain_words(problem: Problem) -> str:
    if problem.code == "invalid_json":
        return "The file is damaged, or is not a saved case: it is cut short, or part of it cannot be read."
    places = [f"{PLACES[name]} {n + 1}" for name, n in pairwise(problem.path) if name in PLACES and isinstance(n, int)]
    where = f" at {', '.join(places)}" if places else ""
    cause = DAMAGE.get(problem.code, "{message}").format(key=dotted(problem.path[-1:])[:40], message=problem.message)
    return f"The saved case is damaged{where}. {cause}"


def _check_version(version: object) -> None:
    if not isinstance(version, int | float) or version < 1:
        raise Unreadable("foreign", "The file is not a Nodule Desk case: it has no format version.")
    if version > FORMAT_VERSION:
        raise Unreadable("newer", "The file was saved by a newer Nodule Desk. Ask for this one to be upgraded.")
