"""The short report, which is signed unedited."""

import random
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.examples.cases import case, gone, ground_glass, hers, nodule, one, part_solid, scan, smooth, solid
from app.reporting.plain_text import ascii_only
from app.reporting.report_text import report_text
from tests.cases import summary_of
from tests.second_implementation.random_cases import random_case

FIRST, SECOND = "2026-08-05", "2026-11-04"  # 91 days apart
WHERE = {"series": 3, "image": 112}
ORDINARY = [
    smooth(solid(120, SECOND, 7, short_axis_mm=6, **WHERE)),
    smooth(solid(112, FIRST, 6.4), solid(186, SECOND, 7.8, short_axis_mm=6, **WHERE), spiculated=True),
    smooth(solid(100, FIRST, 6), solid(120, SECOND, 6.2, **WHERE)),
    smooth(ground_glass(6, FIRST), ground_glass(6.5, SECOND, **WHERE)),
    smooth(part_solid(12, FIRST, core_mm=4), part_solid(13, SECOND, core_mm=7, **WHERE)),
    smooth(solid(420, SECOND, 13, **WHERE), spiculated=True),
    smooth(solid(20, SECOND, 3.4, **WHERE)),
]


def report(values):
    return report_text(summary_of(values))


def test_a_growing_and_a_stable_nodule_in_full():
    # By hand: 186/112 is +66.1%, and 91 ln 2 / ln(186/112) is 124 days. 63/61 is +3.3%.
    growing = smooth(solid(112, FIRST, 6.4), solid(186, SECOND, 7.8, **WHERE))
    stable = smooth(solid(61, FIRST), solid(63, SECOND), lobe="LLL")
    *findings, probability = report(hers(growing, stable, reference="Example 1")).splitlines()
    assert findings == [
        "Example 1. Compared with 5 August 2026:",
        "1. RUL solid, 186 mm3, 7.8 mm, series/image 3/112; was 112 mm3, growing (+66.1%, VDT 124 days).",
        "2. LLL solid, 63 mm3; was 61 mm3, stable (+3.3%). CT due 5 August 2027.",
        "Recommendation: Refer to the MDT (UKLS, BTS). UKLS category 3.",
    ]
    assert re.fullmatch(
        r"Cancer probability, nodule 1: UKLS .*%, Brock .*% .*Referral stands regardless\.", probability
    )


@pytest.mark.parametrize("first", range(len(ORDINARY)))
@pytest.mark.parametrize("count", [1, 2, 3, 20])
def test_an_ordinary_report_is_50_words_and_20_for_each_further_nodule(first, count):
    nodules = [ORDINARY[first]] + [ORDINARY[2 + n % 2] for n in range(count - 1)]
    assert len(report(hers(*nodules, reference="SC0042")).split()) <= 50 + 20 * (count - 1)


def test_it_gives_no_second_guidelines_advice():
    text = report(one(solid(420, SECOND, 13), spiculated=True))
    assert "Recommendation: Refer for PET-CT (BTS). UKLS category 3." in text
    assert "CT due" not in text
    assert "category" not in report(one(solid(60)) | {"setting": "incidental"})


@pytest.mark.parametrize(
    ("values", "said"),
    [
        (one(solid(100, FIRST), solid(75.1, SECOND)), "was 100 mm3, stable (-24.9%)"),
        (one(solid(100, FIRST), solid(75, SECOND)), "was 100 mm3, smaller (-25.0%)"),
        (one(ground_glass(8, FIRST), ground_glass(6.1, SECOND)), "was 8 mm, stable (-1.9 mm)"),
        (one(ground_glass(8, FIRST), ground_glass(6, SECOND)), "was 8 mm, smaller (-2.0 mm)"),
        (one(solid(100, FIRST), solid(124, SECOND)), "stable (+24.0%)"),
        (one(solid(100, 0), solid(130, 365)), "slow growth (+30.0%, VDT 964 days)"),
        (one(ground_glass(6, FIRST), solid(100, SECOND, 6)), "was non-solid 6 mm, growing."),
        (one(part_solid(9, FIRST, core_mm=2), part_solid(9, SECOND, core_mm=4)), "solid part was 2 mm, growing (+2.0"),
        (one(solid(100, FIRST), solid(mm=6, day=SECOND)), "not comparable. The latest scan cannot be compared"),
        (one(part_solid(9, FIRST, core_mm=3), part_solid(9, SECOND, core_mm=4.9)), "was 3 mm, stable (+1.9 mm)"),
        (one(solid(400, 0), solid(100, 91), solid(124, 500)), "was 100 mm3, stable (+24.0%)"),
        (one(*(solid(mm=mm, day=91 * n) for n, mm in enumerate((20, 10, 18))), atypical="cyst"), "18 mm; was 10 mm"),
        (one(solid(90, FIRST), gone(SECOND)), "resolved; was solid 90 mm3"),
        (one(solid(90, FIRST), gone(SECOND), suspicious=True), "does not cover the nodes"),
        (one(solid(mm=40)), "RUL solid mass, 40 mm"),
        (one(solid(120, "2026-08-30")), "CT due 30 November 2026, overdue by 1 day"),
        (one(solid(120)) | {"nodule_count": 3}, "2 other nodules were not assessed"),
        (one(solid(120)) | {"ct_limitation": "infection"}, "cannot be fully read"),
        (
            one(solid(120, FIRST)) | {"ct_dates": [SECOND]},
            "120 mm3 on 5 August 2026. It was not measured on the latest",
        ),
        (one(solid(600, FIRST)) | {"ct_dates": [SECOND]}, "600 mm3 on 5 August 2026."),
        (one(solid(90, SECOND)) | {"ct_dates": [FIRST]}, "Compared with 5 August 2026:\nRUL solid nodule, new"),
        (one(ground_glass(6, 0, volume_mm3=100), ground_glass(7, 91, volume_mm3=125)), "stable in diameter"),
        (one(solid(day=FIRST), solid(day=SECOND), benign_feature="fat"), "fat; seen before."),
        (
            one(solid(400, SECOND)),
            "at the latest (UKLS, BTS). UKLS category 3. Long axis will show whether it needs PET-CT instead.",
        ),
        (one(solid(320, SECOND, 9), pet_uptake="intense"), "consider image-guided biopsy"),
        (one(ground_glass(7), benign_feature="fat"), "Its benign feature does not count."),
        (one(solid(120, SECOND, 7), person={"asthma": None}), "(inputs incomplete)"),
        (one(solid(120, SECOND, 7), pleural=True), "(UKLS outside study population)"),
        (one(solid(17, mm=3.2), person={"fvc_l": 2, "bronchitis": True, "family_history": "early"}), "does not set"),
        (hers(smooth(solid(9, 0), solid(9, 200)), smooth(solid(9, 100), solid(9, 200))), "9 mm3 on 15 April 2021"),
        (case(nodule(solid(60)), nodule(solid(61))), "61 mm3.\nNodules 1 and 2: If there has been a previous cancer"),
        (case(nodule(scan(None), atypical="cyst", label="A")), "(A) Cyst."),
        (case(nodule_count=0, ct_dates=[SECOND]), "CT of 4 November 2026.\nRecommendation: No further action"),
    ],
)
def test_it_leaves_out_nothing_that_its_reader_would_act_on(values, said):
    assert said in report(values)


def test_every_nodule_has_a_line_with_its_step_unless_that_is_the_recommendation():
    rng = random.Random(8)
    for summary in (summary_of(random_case(rng)) for _ in range(400)):
        text = report_text(summary)
        for number, line in enumerate(summary.nodules if len(summary.nodules) > 1 else (), 1):
            [own] = re.findall(rf"^{number}\. .*", text, re.M)
            assert (
                line.recommendation.headline == summary.recommendation.headline or line.recommendation.headline in own
            )
            assert bool(re.search("was |seen before", own)) >= (len(line.facts.scans) > 1)


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("Łukasz >10mm", "Lukasz over 10mm"),
        ("<0.1% to >99.9%, 7 × 6 mm, 90 mm³", "under 0.1% to over 99.9%, 7 x 6 mm, 90 mm3"),
        ("Søren Straße (≥5 mm) ≤ 8", "Soren Strasse (at least 5 mm) at most 8"),
        ("≠ old, 3½ cm, 10^3, ↑ size", "not old, 3 1/2 cm, 10**3, up size"),
        ("R&L, ~6 mm^3 → 9, a|b\\c", "R and L, about 6 mm3 to 9, a/b/c"),
    ],
)
def test_ascii_keeps_the_meaning(text, plain):
    assert ascii_only(text) == plain


@given(st.text(st.characters(exclude_categories=["Cc", "Cs"])))
def test_no_text_keeps_a_character_that_hl7_reserves(text):
    assert re.fullmatch(r"[ -~]*", plain := ascii_only(text))
    assert not set(plain) & set("|^~\\&<>")
