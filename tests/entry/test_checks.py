import pytest

from app.examples.cases import case, gone, ground_glass, nodule, part_solid, scan, solid
from tests.cases import refusals

SCAN = "nodules.0.scans.0."


def one(*scans, **features):
    return case(nodule(*scans, **features))


@pytest.mark.parametrize(
    ("values", "path", "cause"),
    [
        (one(solid(0.52)), SCAN + "volume_mm3", "in ml"),
        (one(part_solid(9, core=0.2)), SCAN + "solid_volume_mm3", "in ml"),
        (one(solid(mm=0.8)), SCAN + "long_axis_mm", "in cm"),
        # A 10 mm sphere is 523.6 mm³.
        (one(solid(5.2, mm=10)), SCAN + "volume_mm3", "cannot be one nodule"),
        (one(solid(4189, mm=10)), SCAN + "volume_mm3", "cannot be one nodule"),
        (one(part_solid(20, core=5.2, core_mm=10)), SCAN + "solid_volume_mm3", "cannot be one nodule"),
        (one(part_solid(10, core=4189)), SCAN + "solid_volume_mm3", "cannot fit"),
        (one(solid(mm=6, short_axis_mm=6.1)), SCAN + "short_axis_mm", "swapped"),
        (one(solid(90, short_axis_mm=6)), SCAN + "long_axis_mm", "beside a short axis"),
        (one(part_solid(9, core=101, volume_mm3=100)), SCAN + "solid_volume_mm3", "above the whole"),
        (one(part_solid(9, core_mm=9.1)), SCAN + "solid_diameter_mm", "above the long axis"),
        (one(solid(90, solid_volume_mm3=20)), SCAN + "solid_volume_mm3", "only for a part-solid"),
        (one(ground_glass(9, solid_diameter_mm=2)), SCAN + "solid_diameter_mm", "only for a part-solid"),
        (one(part_solid(9)), SCAN + "solid_volume_mm3", "needed"),
        (one(solid()), SCAN + "volume_mm3", "needed"),
        (one(solid(), benign_feature="lymph_node"), SCAN + "volume_mm3", "needed"),
        (one(solid(90), pleural=True), SCAN + "long_axis_mm", "pleural"),
        (one(scan("non_solid", volume_mm3=90)), SCAN + "long_axis_mm", "needed"),
        (one(scan(None, volume_mm3=90)), SCAN + "type", "needed"),
        (one(gone(0)), SCAN + "resolved", "last of several"),
        (one(gone(0), solid(90, 91)), SCAN + "resolved", "last of several"),
        (one(gone(91) | {"volume_mm3": 9}, solid(90, 0)), SCAN + "volume_mm3", "must be blank"),
        (one(solid(90), solid(90, 91)), SCAN + "date", "needed"),
        (one(solid(90, 0), solid(90, 0)), SCAN + "date", "same"),
        (one(solid(90, "1989-12-31")), SCAN + "date", "1990"),
        (one(solid(90, "2026-12-03")), SCAN + "date", "tomorrow"),
        (one(solid(90, "2026-02-30")), SCAN + "date", "real date"),
        (one(solid(90, "1767571200")), SCAN + "date", "real date"),
        (one(solid(float("nan"))), SCAN + "volume_mm3", "finite"),
        (one(solid(float("inf"))), SCAN + "volume_mm3", "finite"),
        (one(solid(True)), SCAN + "volume_mm3", "number"),
        (one(solid("90")), SCAN + "volume_mm3", "number"),
        (one(solid(90) | {"size": 9}), SCAN + "size", "not an input"),
        (one(solid(90), lobe="left"), "nodules.0.lobe", "RUL"),
        (one(solid(90), spiculated=1), "nodules.0.spiculated", "true, false"),
        (one(solid(90), label="x" * 41), "nodules.0.label", "40"),
        (one(), "nodules.0.scans", "1 to 12"),
        (one(*(solid(90, day) for day in range(13))), "nodules.0.scans", "1 to 12"),
        (case(*[nodule(solid(90))] * 21), "nodules", "20"),
        (case(nodule(solid(90)), nodule(solid(90)), nodule_count=1), "nodule_count", "less than the 2"),
        (case(person={"fvc_l": 3500}), "participant.fvc_l", "in ml"),
        (case(person={"fvc_l": 95}), "participant.fvc_l", "% predicted"),
        (case(person={"fvc_l": 2, "fev1_l": 2.01}), "participant.fev1_l", "swapped"),
        (case(person={"age": 50, "smoking_years": 50}), "participant.smoking_years", "less than the age"),
        (case(person={"age": 65.5}), "participant.age", "whole"),
        (case(person={"age": 17}), "participant.age", "18 to 110"),
        (case(person={"age": 111}), "participant.age", "18 to 110"),
        ({"participant": 3}, "participant", "object"),
    ],
)
def test_a_slip_is_refused_on_its_field_with_its_cause(values, path, cause):
    assert cause in refusals(values)[path].message


@pytest.mark.parametrize(
    "values",
    [
        one(solid(1)),
        one(solid(5.3, mm=10)),
        one(solid(4188, mm=10)),
        one(solid(mm=6, short_axis_mm=6)),
        one(part_solid(9, core=100, core_mm=9, volume_mm3=100)),
        one(solid(), benign_feature="fat", pleural=True),
        one(solid(90, "1990-01-01"), solid(90, "2026-12-02")),
        one(*(solid(90, day) for day in range(12))),
        case(*[nodule(solid(90))] * 20),
        case(nodule(solid(90, 0), gone(91)), nodule(solid(), benign_feature="fat"), nodule_count=0),
        case(person={"age": 18, "smoking_years": 17.5, "fvc_l": 2, "fev1_l": 2}),
        case(person={"age": 110.0}),
        {"participant": None, "nodules": None, "setting": None, "guideline": None},
    ],
)
def test_the_edge_of_each_limit_is_accepted(values):
    assert refusals(values) == {}
