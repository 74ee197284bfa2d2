from datetime import date

import pytest

from app.clinical.measures.dates import add_months
from app.examples.cases import gone, ground_glass, nodule, part_solid, solid
from tests.cases import only


@pytest.mark.parametrize(
    ("scans", "change", "vdt"),
    [
        ([solid(120, 0), solid(126, 91)], 0.05, 1292.8),
        ([solid(100, 0), solid(80, 90)], -0.2, None),
        ([solid(100, 0), solid(100, 90)], 0, None),
        ([solid(mm=6, day=0), solid(100, 50, 6), solid(150, 80, 6), solid(200, 150, 7)], 1, 100),
        ([ground_glass(8, 0, volume_mm3=100), ground_glass(8, 90, volume_mm3=200)], None, None),
        ([solid(100, 0), gone(90)], None, None),
    ],
)
def test_headline_growth(scans, change, vdt):
    assert only(nodule(*scans))["growth"] == pytest.approx({"volume_change": change, "vdt_days": vdt}, abs=0.05)


def test_a_single_scan_has_no_growth():
    assert only(nodule(solid(100)))["growth"] is None


def test_a_clock_change_does_not_cost_a_day():
    assert only(nodule(solid(100, "2025-03-01"), solid(200, "2026-04-05")))["growth"]["vdt_days"] == 400


# Every pair is a year or more apart, or else fast, so that the row names the verdict.
@pytest.mark.parametrize(
    ("scans", "rule"),
    [
        ([solid(80.4, 0), solid(100.4, 91)], "ct_remains"),
        ([solid(80.4, 0), solid(100.5, 91)], "growth"),
        ([solid(80.4, 0), solid(100.6, 91)], "growth"),
        ([solid(100, 0), solid(200, 399)], "growth"),
        ([solid(100, 0), solid(200, 400)], "slow_growth"),
        ([solid(100, 0), solid(200, 401)], "slow_growth"),
        ([solid(100, 0), solid(124.9, 365)], "complete"),
        ([solid(100, 0), solid(125, 365)], "slow_growth"),
        ([solid(100, 0), solid(80, 90)], "ct_remains"),
        ([solid(100, 0), solid(100, 700), solid(130, 790)], "growth"),
        ([solid(mm=6.2, day=0), solid(mm=8.2, day=365)], "growth"),
        ([solid(mm=6.2, day=0), solid(mm=8.19, day=365)], "slow_growth"),
        ([solid(mm=6.8, day=0), solid(mm=8.31, day=365)], "slow_growth"),
        ([solid(mm=6.8, day=0), solid(mm=8.3, day=365)], "complete"),
        ([solid(100, 0, 6.2), solid(100, 365, 8.19)], "complete"),
        ([solid(100, 0, 6.2), solid(100, 365, 8.2)], "slow_growth"),
        ([solid(100, 0, 6), solid(mm=8, day=365)], "growth"),
        ([ground_glass(6.2, 0), ground_glass(8.2, 365)], "growth"),
        ([ground_glass(6, 0), part_solid(6, 365, core_mm=1)], "growth"),
        ([ground_glass(6, 0), solid(60, 365)], "growth"),
        ([part_solid(6, 0, core_mm=2), solid(mm=5, day=365)], "growth"),
        ([solid(mm=6, day=0), ground_glass(4, 365)], "complete"),
        ([part_solid(9, 0, core=40), part_solid(9, 91, core=50)], "growth"),
        ([part_solid(9, 0, core=40), part_solid(9, 91, core=49.9)], "ct_remains"),
        ([part_solid(9, 0, core=40), part_solid(9, 365, core=50)], "slow_growth"),
        ([part_solid(9, 0, core_mm=2.1), part_solid(9, 365, core_mm=4.1)], "growth"),
        ([part_solid(9, 0, core_mm=2.1), part_solid(9, 365, core_mm=4)], "subsolid_persists"),
        ([part_solid(9, 0, core=20, core_mm=3), part_solid(9, 365, core=20, core_mm=5)], "subsolid_persists"),
        ([solid(100, 0), solid(mm=6, day=91)], "not_comparable"),
        ([solid(100, 0), ground_glass(6, 91)], "not_comparable"),
        ([solid(100, 0), solid(mm=6, day=91), solid(100, 365)], "complete"),
        ([part_solid(9, 0, core=40), part_solid(9, 91, core_mm=4)], "not_comparable"),
    ],
)
def test_growth_thresholds(scans, rule):
    assert only(nodule(*scans))["pathways"]["ukls"]["rule"] == rule


@pytest.mark.parametrize(
    ("start", "months", "end"),
    [
        ("2025-11-30", 3, "2026-02-28"),
        ("2023-11-30", 3, "2024-02-29"),
        ("2024-02-29", 12, "2025-02-28"),
        ("2025-09-05", 3, "2025-12-05"),
    ],
)
def test_adding_months_clamps_to_the_end_of_the_month(start, months, end):
    assert add_months(date.fromisoformat(start), months).isoformat() == end
