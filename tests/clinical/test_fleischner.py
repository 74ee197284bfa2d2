"""Fleischner 2017 below, at and above each threshold. The expected schedules are the published table's."""

from datetime import date

import pytest

from app.examples.cases import ground_glass, one, part_solid, solid
from tests.cases import answer


def result(values):
    return answer(values | {"guideline": "fleischner", "setting": "incidental"})["pathways"]["fleischner"]


def step(values):
    found = result(values)
    return found["ct_months"] if found["action"] == "ct" else found["action"] or found["status"]


YEARLY = [3, 12, 24, 36, 48, 60]


@pytest.mark.parametrize(
    ("case_of", "sizes", "expected"),
    [
        (lambda mm: one(solid(mm=mm)), (5.4, 5.5, 5.6), ["none", [6, 18], [6, 18]]),
        (lambda mm: one(solid(mm=mm)), (8.4, 8.5, 8.6), [[6, 18], "discuss", "discuss"]),
        (lambda mm: one(solid(mm=7, short_axis_mm=mm)), (3.9, 4, 4.1), ["none", [6, 18], [6, 18]]),
        (lambda volume: one(solid(volume)), (99.9, 100, 100.1), ["none", [6, 18], [6, 18]]),
        (lambda volume: one(solid(volume)), (249.9, 250, 250.1), [[6, 18], [6, 18], "discuss"]),
        (lambda mm: one(solid(mm=mm)), (29.9, 30, 30.1), ["discuss", "discuss", "refer"]),
        (lambda mm: one(ground_glass(mm)), (5.4, 5.5, 5.6), ["none", [6, 30, 54], [6, 30, 54]]),
        (lambda mm: one(part_solid(mm, core_mm=2)), (5.4, 5.5, 5.6), ["none", YEARLY, YEARLY]),
        (lambda mm: one(part_solid(mm, core_mm=2), spiculated=True), (5.4, 5.5, 5.6), ["none", "refer", "refer"]),
        (lambda mm: one(part_solid(15, core_mm=mm)), (8.4, 8.5, 8.6), [YEARLY, "refer", "refer"]),
        (
            lambda mm: one(part_solid(15, 0, core_mm=mm), part_solid(15, 91, core_mm=mm)),
            (5.4, 5.5, 5.6),
            [YEARLY[1:], "refer", "refer"],
        ),
        (
            lambda mm: one(part_solid(15, 0, core_mm=mm), part_solid(15, 91, core_mm=4)),
            (5.4, 5.5, 5.6),
            [YEARLY[1:], "discuss", "discuss"],
        ),
        (
            lambda day: one(part_solid(15, 0, core_mm=6), part_solid(15, day, core_mm=6)),
            (61, 62, 63),
            [YEARLY, "refer", "refer"],
        ),
        (lambda volume: one(solid(60, 0), solid(volume, 91)), (99.9, 100, 100.1), ["discuss", "refer", "refer"]),
        (
            lambda mm: one(solid(None, 0, 8, short_axis_mm=4), solid(None, 182, 9, short_axis_mm=mm)),
            (6.9, 7, 7.1),
            [[18], "refer", "refer"],
        ),
        (lambda day: one(solid(300, 0), solid(300, day)), (701, 702, 703), ["discuss", "none", "none"]),
        (lambda day: one(solid(50, 0), solid(50, day), new=True), (336, 337, 338), ["discuss", "none", "none"]),
        (lambda volume: one(solid(40, 0), solid(volume, 365)), (49.9, 50, 50.1), ["none", "discuss", "discuss"]),
        (
            lambda volume: one(solid(200, 0), solid(volume, 182), person={"fleischner_risk": "low"}),
            (199.9, 200, 200.1),
            ["none", "none", [18]],
        ),
        (
            lambda age: one(solid(150), person={"age": age, "smoking_years": 10}),
            (34, 35, 36),
            ["not_applicable", [6, 18], [6, 18]],
        ),
    ],
)
def test_each_threshold(case_of, sizes, expected):
    assert [step(case_of(size)) for size in sizes] == expected


def test_a_window_has_both_its_dates():
    found = result(one(solid(150, "2026-08-31")))
    assert (found["next_ct_due"], found["next_ct_by"]) == (date(2027, 2, 28), date(2027, 8, 31))


def test_the_result_says_what_it_assumes():
    unanswered = {"participant": {}, "nodules": [{"scans": [solid(150)]}]}
    assert "This assumes age 35 or over, no immune compromise and no known cancer." in result(unanswered)["explanation"]
