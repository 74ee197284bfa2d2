import csv
import math
from pathlib import Path

import pytest

from app.examples.cases import case, gone, ground_glass, nodule, scan, solid
from tests.cases import MAN, WOMAN, answer, codes, only


def risk(model, one, person=MAN, **rest):
    return only(one, person, **rest)["risks"][model]


# From Lung-Nodule-app's tests, and a model-written audit in the lungnodules repository.
@pytest.mark.parametrize(
    ("age", "sex", "family", "emphysema", "mm", "kind", "lobe", "count", "spiculated", "expected"),
    [
        (55, "male", "none", False, 4, "solid", "RLL", 4, False, 0.00092011),
        (80, "female", "early", True, 30, "part_solid", "RUL", 1, True, 0.91535942),
        (65, "female", "none", False, 8, "solid", "RUL", 1, False, 0.06281451),
        (65, "female", "none", False, 10, "solid", "LUL", 1, False, 0.11234238),
        (65, "female", "none", False, 15, "solid", "lingula", 1, True, 0.42411688),
    ],
)
def test_brock_examples(age, sex, family, emphysema, mm, kind, lobe, count, spiculated, expected):
    person = {"age": age, "sex": sex, "family_history": family, "emphysema_on_ct": emphysema}
    one = nodule(scan(kind, long_axis_mm=mm, solid_diameter_mm=5 if kind == "part_solid" else None))
    result = risk("brock", one | {"lobe": lobe, "spiculated": spiculated}, person, nodule_count=count)
    assert result["probability"] == pytest.approx(expected, abs=1e-6)


def test_brock_as_reported_for_the_bts_online_calculator():
    result = risk("brock", nodule(solid(mm=10), lobe="RLL", spiculated=False), WOMAN | {"age": 62}, nodule_count=4)
    assert result["probability"] == pytest.approx(0.0449, abs=0.00005)


def test_brock_takes_the_long_axis_and_not_the_mean():
    result = risk("brock", nodule(solid(mm=10, short_axis_mm=6), lobe="RUL", spiculated=False), WOMAN)
    assert result["probability"] == pytest.approx(0.112, abs=0.0005)


def test_brock_with_history_unanswered_is_a_range():
    result = risk("brock", nodule(solid(mm=10)), {"age": 65})
    assert result["probability"] is None
    assert result["low"] < 0.05 < 0.3 < result["high"]


def test_brock_counts_nodules_that_are_neither_resolved_nor_benign():
    scored = nodule(solid(mm=10), lobe="RUL", spiculated=False)
    others = [nodule(solid(90, 0), gone(91)), nodule(solid(), benign_feature="fat")]
    results = [one["risks"]["brock"] for one in answer(case(scored, *others, person=WOMAN))["nodules"]]
    assert results[0]["probability"] == pytest.approx(0.11234238, abs=1e-6)
    assert [result["status"] for result in results[1:]] == ["not_applicable"] * 2


def test_mayo_reproduces_table_3_of_swensen_1997():
    rows = list(csv.DictReader(Path(__file__).with_name("swensen_1997_table_3.csv").read_text().splitlines()))
    assert len(rows) == 96
    for row in rows:
        person = {"age": int(row["age"]), "smoking_years": int(row["smoker"]), "previous_cancer": row["cancer"] == "1"}
        features = {"spiculated": row["spiculation"] == "1", "lobe": "LUL" if row["upper"] == "1" else "lingula"}
        result = risk("mayo", nodule(solid(mm=int(row["diameter_mm"])), **features), person)
        assert result["probability"] == pytest.approx(float(row["published"]), abs=0.006)


# From the same audit.
@pytest.mark.parametrize(
    ("age", "axes", "uptake", "mayo", "herder"),
    [(60, (12, 8), "moderate", 0.16359761, 0.61818198), (74, (7, None), "intense", 0.18747518, 0.67348083)],
)
def test_mayo_and_herder_examples(age, axes, uptake, mayo, herder):
    one = nodule(solid(mm=axes[0], short_axis_mm=axes[1]), lobe="RUL", spiculated=False, pet_uptake=uptake)
    risks = only(one, MAN | {"age": age})["risks"]
    assert (risks["mayo"]["probability"], risks["herder"]["probability"]) == pytest.approx((mayo, herder), abs=1e-6)


@pytest.mark.parametrize("model", ["brock", "mayo", "herder"])
def test_no_diameter_is_taken_from_a_volume(model):
    result = risk(model, nodule(solid(400), pet_uptake="faint"), {})
    assert (result["status"], result["needs"]) == ("needs_input", ["participant.age", "nodules.0.scans.0.long_axis_mm"])


def test_no_pet_is_not_absent_uptake():
    assert risk("herder", nodule(solid(mm=9)))["status"] == "not_applicable"
    assert risk("herder", nodule(solid(mm=9), pet_uptake="absent"))["needs"] == [
        "nodules.0.spiculated",
        "nodules.0.lobe",
    ]


@pytest.mark.parametrize(
    ("model", "one", "changes", "expected"),
    [
        ("brock", nodule(solid(mm=9)), {"nodule_count": 31}, set()),
        ("brock", nodule(solid(mm=9)), {"nodule_count": 32}, {"count_outside_study"}),
        ("brock", nodule(solid(mm=9), new=True), {"setting": "incidental"}, {"not_baseline", "incidental_setting"}),
        (
            "brock",
            nodule(solid(mm=9)),
            {"person": {"age": 76, "smoking_years": 0}},
            {"age_outside_study", "never_smoker"},
        ),
        ("mayo", nodule(solid(mm=4)), {"setting": "incidental"}, set()),
        (
            "mayo",
            nodule(solid(mm=3.9)),
            {"nodule_count": 2},
            {"screening_setting", "size_outside_study", "not_solitary"},
        ),
        ("herder", nodule(ground_glass(31), pet_uptake="faint"), {}, {"subsolid", "size_outside_study"}),
        *(
            (
                model,
                nodule(solid(mm=9), pet_uptake="faint"),
                {"person": MAN | {"previous_lung_cancer": True}},
                {"previous_lung_cancer"},
            )
            for model in ("brock", "herder")
        ),
    ],
)
def test_population_cautions(model, one, changes, expected):
    assert codes(risk(model, one, **changes)) == expected


@pytest.mark.parametrize(
    ("model", "code", "one", "changes", "raised"),
    [
        *(
            ("brock", "age_outside_study", nodule(solid(mm=9)), {"person": MAN | {"age": age}}, raised)
            for age, raised in {49: True, 50: False, 75: False, 76: True}.items()
        ),
        ("brock", "not_baseline", nodule(solid(mm=9, day=0), solid(mm=9, day=91)), {}, True),
        *(
            (model, "size_outside_study", nodule(solid(mm=mm), pet_uptake="faint"), {}, raised)
            for model in ("mayo", "herder")
            for mm, raised in {30: False, 30.1: True}.items()
        ),
        ("herder", "not_solitary", nodule(solid(mm=9), pet_uptake="faint"), {"nodule_count": 2}, True),
    ],
)
def test_the_edges_of_each_population(model, code, one, changes, raised):
    assert (code in codes(risk(model, one, **changes))) == raised


@pytest.mark.parametrize(("uptake", "beta"), {"absent": 0, "faint": 2.322, "moderate": 4.617, "intense": 4.771}.items())
def test_each_level_of_uptake(uptake, beta):
    one = nodule(solid(mm=10), lobe="RUL", spiculated=False, pet_uptake=uptake)
    probability = risk("herder", one, MAN | {"age": 60})["probability"]
    assert math.log(probability / (1 - probability)) == pytest.approx(-4.739 + 3.691 * 0.16359761 + beta)
