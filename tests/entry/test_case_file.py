import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.entry.case_file import read_case, write_case
from app.entry.cases import case_from_values
from app.entry.draft import draft_from_case
from app.entry.problems import Unreadable
from app.entry.reading import read_draft
from app.examples.cases import case, nodule, solid
from tests.cases import SITE, as_saved
from tests.second_implementation.random_cases import random_case

VERSION_1 = Path(__file__).with_name("case_v1.json").read_bytes()
VERSION_1_SAVED_NOW = json.loads(VERSION_1) | {
    "format_version": 2,
    "nodules": [one | {"id": str(n)} for n, one in enumerate(json.loads(VERSION_1)["nodules"], 1)],
}
LABELS = st.text(st.characters(categories=["L", "N", "P", "S"]), min_size=1, max_size=40)


@given(st.randoms(use_true_random=True), LABELS)
def test_saving_then_opening_returns_the_same_case(rng, reference):
    values = random_case(rng) | {"reference": reference}
    case = as_saved(values)
    assert (case.reference, case.cts) == (reference, case_from_values(values, SITE).cts)
    opened = read_case(write_case(case), SITE)
    assert write_case(opened) == write_case(case)
    assert read_draft(draft_from_case(opened), SITE).case == case


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_version_1_file_opens_whole(encoding):
    resaved = json.dumps(json.loads(VERSION_1), ensure_ascii=False, indent=1).replace("\n", "\r\n").encode(encoding)
    assert json.loads(write_case(read_case(resaved, SITE))) == VERSION_1_SAVED_NOW


def test_saving_gives_each_nodule_an_id_and_keeps_those_that_it_has():
    saved = as_saved(case(nodule(solid(90)), nodule(solid(90), id="01"), nodule(solid(90), id="b"), nodule(solid(90))))
    assert [one.id for one in saved.nodules] == ["2", "01", "b", "3"]


def test_a_guideline_is_saved_only_if_it_was_chosen():
    assert [as_saved(case(guideline=chosen)).guideline for chosen in (None, "ukls")] == [None, "ukls"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "cut short"),
        (VERSION_1[:300], "cut short"),
        (b"[" * 100_000, "cut short"),
        (b"\x89PNG\r\n\x1a\n\x00\x81\x8d", "not"),
        (b'{"name": "package"}', "not a Nodule Desk case"),
        (b"[1]", "not a Nodule Desk case"),
        (b'{"format_version": 3, "anything": 1}', "newer"),
        (VERSION_1.replace(b'"age": 66', b'"age": 6'), "The saved case is damaged. Age must be from 18 to 110 years."),
        (VERSION_1.replace(b'"lobe"', b'"lob"', 1), "damaged at nodule 1. It has something called “lob”"),
        (VERSION_1.replace(b'"age": 66', b'"age": 66, "age": 67'), "twice"),
        (VERSION_1 + b" " * 300_000, "too large"),
    ],
    ids=range(11),
)
def test_a_damaged_foreign_or_newer_file_names_the_cause(data, cause):
    with pytest.raises(Unreadable) as refusal:
        read_case(data, SITE)
    assert cause in refusal.value.message
