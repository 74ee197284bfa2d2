import random
from collections import defaultdict

import pytest

from tests.cases import answer
from tests.second_implementation.fleischner import FLEISCHNER_ROWS
from tests.second_implementation.lung_rads import LUNG_RADS_ROWS
from tests.second_implementation.random_cases import random_case
from tests.second_implementation.random_other_guidelines import random_case_for_other_guidelines
from tests.second_implementation.rules import OTHER_RECOMMENDATION_ROWS, RECOMMENDATION_ROWS, assess


def compare(ours, theirs, where):
    if isinstance(theirs, dict):
        for key in theirs.keys() - {"row"}:
            compare(ours[key], theirs[key], where)
    elif isinstance(theirs, list):
        for pair in zip(ours, theirs, strict=True):
            compare(*pair, where)
    elif isinstance(theirs, float):
        assert ours == pytest.approx(theirs, rel=1e-9), where
    else:
        assert str(ours) == str(theirs), where


def rows_agreed_on(random_case):
    rng, rows = random.Random(1), defaultdict(set)
    for _ in range(4000):
        values = random_case(rng)
        theirs = assess(values)
        compare(answer(values), theirs, values)
        rows["recommendation"].add(theirs["recommendation"]["row"])
        for one in theirs["nodules"]:
            rows["recommendation"].add(one["recommendation"]["row"])
            for guideline, pathway in one["pathways"].items():
                rows[guideline].add(pathway["row"])
    return rows


def test_the_product_agrees_on_4000_random_cases_at_the_thresholds_of_lung_rads_and_fleischner():
    rows = rows_agreed_on(random_case_for_other_guidelines)
    assert rows["lung_rads"] >= LUNG_RADS_ROWS and rows["fleischner"] >= FLEISCHNER_ROWS
    assert rows["recommendation"] >= OTHER_RECOMMENDATION_ROWS


def test_the_product_agrees_on_4000_random_cases_that_reach_every_row():
    rows = rows_agreed_on(random_case)
    assert {key: rows[key] for key in ("ukls", "bts", "recommendation")} == {
        "ukls": {*range(1, 10), "atypical"},
        "bts": {*range(1, 16), "atypical"},
        "recommendation": RECOMMENDATION_ROWS,
    }
