"""Scoring text or a workbook, and reading the result."""

import csv
import io
import json
from pathlib import Path

import openpyxl
import pytest

from app.reporting.columns import RESULT_COLUMNS
from app.worklist.mapping import ColumnMapping
from app.worklist.page_jobs import Upload, list_upload, read_upload, score_upload
from app.worklist.review import NeedsReview
from tests.cases import SITE

SAMPLE = Path(__file__).with_name("sample.csv").read_text(encoding="utf-8")
SAMPLE_ROWS = list(csv.reader(SAMPLE.splitlines()))


def upload(data, **answers):
    return Upload([("list", data.encode() if isinstance(data, str) else data)], ColumnMapping(**answers))


def sheet_of(data, **answers):
    return read_upload(upload(data, **answers), SITE)


def listed(data, **answers):
    return json.loads(list_upload(upload(data, **answers), SITE))


def written(data, kind="csv", **answers):
    return score_upload(upload(data, **answers), SITE, kind)


def scored(data, **answers):
    return list(csv.DictReader(io.StringIO(written(data, **answers).decode("utf-8-sig"), newline="")))


def results(data, **answers):
    return [[row[name] for name in RESULT_COLUMNS] for row in scored(data, **answers)]


def column(data, name, **answers):
    return [row[name] for row in scored(data, **answers)]


def actions(data, **answers):
    return column(data, "participant_action", **answers)


def asked(data, **answers):
    """What the command would say."""
    with pytest.raises(NeedsReview) as review:
        sheet_of(data, **answers)
    return review.value.message


def as_csv(rows, delimiter=","):
    csv.writer(text := io.StringIO(), delimiter=delimiter).writerows(rows)
    return text.getvalue()


def as_rows(values, participant_id):
    shared = {name: one for name, one in values.items() if name not in ("nodules", "participant")}
    shared |= (values.get("participant") or {}) | {"ct_dates": "; ".join(values.get("ct_dates") or ())}
    return [
        {"participant_id": participant_id, "nodule_id": n} | shared | nodule | scan | {"scans": None}
        for n, nodule in enumerate(values["nodules"], 1)
        for scan in nodule["scans"]
    ] or [{"participant_id": participant_id} | shared]


def dicts_as_csv(rows):
    header = sorted({name for row in rows for name in row})
    return as_csv([header, *([row.get(name) for name in header] for row in rows)])


def as_xlsx(rows, change=lambda book: None):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    change(book)
    book.save(out := io.BytesIO())
    return out.getvalue()
