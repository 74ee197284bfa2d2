import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.entry.case_file import read_case, write_case
from app.entry.cases import case_from_values
from app.entry.draft import draft_from_case, read_draft
from app.entry.problems import Unreadable
from tests.cases import SITE
from tests.second_implementation.random_cases import random_case

VERSION_1 = Path(__file__).with_name("case_v1.json").read_bytes()
LABELS = st.text(st.characters(categories=["L", "N", "P", "S"]), min_size=1, max_size=40)


@given(st.randoms(use_true_random=True), LABELS)
def test_saving_then_opening_returns_the_same_case(rng, reference):
    case = case_from_values(random_case(rng) | {"reference": reference}, SITE)
    for nodule in case.nodules:
        nodule.scans.sort(key=lambda scan: str(scan.date))
    opened = read_case(write_case(case), SITE)
    assert write_case(opened) == write_case(case)
    assert read_draft(draft_from_case(opened), SITE).case == case


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_version_1_file_opens_whole(encoding):
    resaved = json.dumps(json.loads(VERSION_1), ensure_ascii=False, indent=1).replace("\n", "\r\n").encode(encoding)
    assert json.loads(write_case(read_case(resaved, SITE))) == json.loads(VERSION_1)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "not valid JSON"),
        (VERSION_1[:300], "not valid JSON"),
        (b"[" * 100_000, "not valid JSON"),
        (b"\x89PNG\r\n\x1a\n\x00\x81\x8d", "not"),
        (b'{"name": "package"}', "not a Nodule Desk case"),
        (b"[1]", "not a Nodule Desk case"),
        (b'{"format_version": 2, "anything": 1}', "newer"),
        (VERSION_1.replace(b'"age": 66', b'"age": 6'), "participant.age"),
        (VERSION_1.replace(b'"age": 66', b'"age": 66, "age": 67'), "twice"),
        (VERSION_1 + b" " * 300_000, "too large"),
    ],
    ids=range(10),
)
def test_a_damaged_foreign_or_newer_file_names_the_cause(data, cause):
    with pytest.raises(Unreadable) as refusal:
        read_case(data, SITE)
    assert cause in refusal.value.message
