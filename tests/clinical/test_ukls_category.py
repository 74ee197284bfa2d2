"""Marcus et al., Thorax 2019, Table 1, below, at and above each limit."""

import pytest

from app.examples.cases import ground_glass, nodule, part_solid, solid
from tests.cases import codes, only

ROWS = {
    "solid volume": (
        lambda v: nodule(solid(v)),
        {14.9: 1, 15: 2, 15.1: 2, 49.9: 2, 50: 3, 50.1: 3, 499.9: 3, 500: 3, 500.1: 4},
    ),
    "solid, no volume": (
        lambda mm: nodule(solid(mm=mm)),
        {2.9: 1, 3: 2, 3.1: 2, 4.99: 2, 5: 3, 5.1: 3, 9.99: 3, 10: 4, 10.1: 4},
    ),
    "pleural": (
        lambda mm: nodule(solid(60, mm=mm), pleural=True),
        {2.9: 1, 3: 1, 3.01: 2, 4.99: 2, 5: 3, 5.1: 3, 9.99: 3, 10: 4, 10.1: 4},
    ),
    "non-solid": (lambda mm: nodule(ground_glass(mm)), {1: 2, 4.99: 2, 5: 3, 5.1: 3, 10: 3, 10.1: 3, 30: 3}),
    "part-solid whole": (lambda mm: nodule(part_solid(mm, core=5)), {4.99: 2, 5: 3, 25: 3}),
    "solid part volume": (
        lambda v: nodule(part_solid(4.95, core=v)),
        {14.9: 2, 15: 3, 15.1: 3, 499.9: 3, 500: 3, 500.1: 4},
    ),
    "small solid part diameter": (lambda mm: nodule(part_solid(4.9, core_mm=mm)), {2.9: 2, 3: 3, 3.1: 3}),
    "large solid part diameter": (lambda mm: nodule(part_solid(15, core_mm=mm)), {9.9: 3, 10: 4, 10.1: 4}),
    "lymph node": (lambda mm: nodule(solid(mm=mm), benign_feature="lymph_node"), {9.9: 1, 10: 4, 14: 4}),
    "lymph node, no long axis": (lambda v: nodule(solid(v), benign_feature="lymph_node"), {499: 1, 500: 1, 500.1: 4}),
    "calcified": (lambda mm: nodule(solid(mm=mm), benign_feature="calcification"), {29.9: 1, 30: 1, 30.1: 4}),
    "fat, no long axis": (lambda v: nodule(solid(v), benign_feature="fat"), {None: 1, 14_137: 1, 14_138: 4}),
}


def ukls(one):
    return only(one)["pathways"]["ukls"]


@pytest.mark.parametrize(
    ("row", "size", "category"), [(row, *pair) for row, (_, sizes) in ROWS.items() for pair in sizes.items()]
)
def test_category_and_its_management(row, size, category):
    result = ukls(ROWS[row][0](size))
    management = {1: ("none", []), 2: ("ct", [12]), 3: ("ct", [3, 12]), 4: ("refer", [])}[category]
    assert (result["category"], result["action"], result["ct_months"]) == (str(category), *management)


@pytest.mark.parametrize(
    "one",
    [
        nodule(solid(mm=14), benign_feature="lymph_node"),
        nodule(solid(mm=6), benign_feature="lymph_node", spiculated=True),
        nodule(ground_glass(6), benign_feature="calcification"),
        nodule(solid(20_000), benign_feature="calcification", pleural=True),
    ],
)
def test_a_benign_feature_that_does_not_count_leaves_the_ordinary_rules(one):
    assert ukls(one)["action"] in ("ct", "refer")
    assert "benign_feature_not_counted" in codes(ukls(one))


@pytest.mark.parametrize(
    ("one", "expected"),
    [
        (nodule(solid(400, mm=12)), set()),
        (nodule(ground_glass(10)), set()),
        (nodule(ground_glass(10.1)), {"subsolid_beyond_table"}),
        (nodule(part_solid(15, core=600)), set()),
        (nodule(ground_glass(15), atypical="cyst"), set()),
        (nodule(solid(mm=6), benign_feature="lymph_node"), set()),
    ],
)
def test_size_cautions(one, expected):
    assert codes(ukls(one)) == expected


def test_solid_volume_outranks_solid_diameter():
    assert ukls(nodule(part_solid(15, core=300, core_mm=11)))["category"] == "3"
