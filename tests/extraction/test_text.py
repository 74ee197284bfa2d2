"""Fictional report wording, with what a reader of it would write down."""

import random
from datetime import date

import pytest

from app.entry.problems import Unreadable
from app.extraction.reader import read_file, read_text
from tests.cases import answer
from tests.second_implementation.random_cases import random_case
from tests.second_implementation.random_other_guidelines import random_case_for_other_guidelines

SHORT_NAMES = {
    "mm": "long_axis_mm",
    "short": "short_axis_mm",
    "volume": "volume_mm3",
    "core": "solid_diameter_mm",
    "core_volume": "solid_volume_mm3",
}
JANUARY, APRIL = date(2026, 1, 5), date(2026, 4, 6)


def on(kind=None, **values):
    return ({"type": kind} if kind else {}) | {SHORT_NAMES.get(name, name): value for name, value in values.items()}


def nodule(lobe, *scans, **features):
    return ({"lobe": lobe} if lobe else {}) | features | {"scans": list(scans)}


def read(text):
    return [found.features | {"scans": found.scans} for found in read_text(text).nodules]


PROSE = {
    "solid 7 mm nodule RUL (series 4, image 112), 168 mm3, previously 96 mm3": [
        nodule("RUL", on(volume=96), on("solid", mm=7, volume=168, series=4, image=112))
    ],
    "A 0.8 × 1.2 cm GGN lies in the lower lobe of the left lung.": [nodule("LLL", on("non_solid", mm=12, short=8))],
    "Solid lingular nodule, 1,250 mm³.": [nodule("lingula", on("solid", volume=1250))],
    "RML nodule of 6,5 mm and 0.14 ml.": [nodule("RML", on(mm=6.5, volume=140))],
    "Left upper lobe mass, 42 x 35 x 31 mm, spiculated.": [nodule("LUL", on(mm=42), spiculated=True)],
    "Part-solid 14 mm RUL nodule with a 5 mm solid component (previously 3 mm).": [
        nodule("RUL", on(core=3), on("part_solid", mm=14, core=5))
    ],
    "12 mm ground glass nodule in the LUL, with no solid component.": [nodule("LUL", on("non_solid", mm=12))],
    "A 9 mm subsolid nodule in the RLL, not spiculated.": [nodule("RLL", on(mm=9), spiculated=False)],
    "The RLL solid nodule has grown from 5 to 8 mm.": [nodule("RLL", on(mm=5), on("solid", mm=8))],
    "The RLL nodule was 5 mm and now measures 8 mm, an increase of 3 mm.": [nodule("RLL", on(mm=5), on(mm=8))],
    "CT chest 6/4/2026\nComparison: 5 January 2026\nLLL nodule 7 mm (was 6 mm).": [
        nodule("LLL", on(mm=6, date=JANUARY), on(mm=7, date=APRIL))
    ],
    "There is a nodule in the RUL. It is solid, and measures 9 mm. On 5/1/2026 it measured 7 mm.": [
        nodule("RUL", on(mm=7, date=JANUARY), on("solid", mm=9))
    ],
    "Compared with 1/25/2025. LUL nodule 7 mm, previously 6 mm on 2/3/2025.": [nodule("LUL", on(mm=6), on(mm=7))],
    "6 mm RUL nodule, 12 mm from the pleura, and a 14 mm subcarinal node.": [nodule("RUL", on(mm=6))],
    "A 12 mm left thyroid nodule and a 5 mm LLL nodule; the aorta measures 41 mm.": [nodule("LLL", on(mm=5))],
    "Solid nodules measure 5 mm in the RUL and 7 mm in the LLL.": [
        nodule("RUL", on("solid", mm=5)),
        nodule("LLL", on("solid", mm=7)),
    ],
    "Nodules in the RUL and LLL, the largest 6 mm in the LLL.": [nodule("LLL", on(mm=6))],
    "No change in the 6 mm RML nodule. No new nodules.": [nodule("RML", on(mm=6))],
    "New 5 mm pleural-based LUL nodule.": [nodule("LUL", on(mm=5), new=True, pleural=True)],
    "5 mm IPLN in the RML.": [nodule("RML", on(mm=5), benign_feature="lymph_node")],
    "7 mm RML nodule, possibly an intrapulmonary lymph node.": [nodule("RML", on(mm=7))],
    "4 mm calcified nodule in the RUL.": [nodule("RUL", on(mm=4), benign_feature="calcification")],
    "9 mm non-calcified RUL nodule. 11 mm partly calcified LLL nodule.": [
        nodule("RUL", on(mm=9)),
        nodule("LLL", on(mm=11)),
    ],
    "Nodule 1\nLobe: Right lower\nType: Solid\nLong axis: 9.2 mm\nShort axis: 7.4 mm\nMean diameter: 8.3 mm": [
        nodule("RLL", on("solid", mm=9.2, short=7.4))
    ],
    "Nodule A\nLocation: LUL\nMaximum diameter (mm): 15": [nodule("LUL", on(mm=15))],
    "A 4 mm solid component is now visible in the 14 mm LUL nodule.": [nodule("LUL", on("part_solid", mm=14, core=4))],
    "9 mm RUL nodule adjacent to a calcified granuloma.": [nodule("RUL", on(mm=9))],
    "RUL nodule 96 mm3 → 400 mm3.": [nodule("RUL", on(volume=96), on(volume=400))],
    "RUL nodule, 6 mm in March 2025, 9 mm on today's study.": [nodule("RUL", on(mm=6), on(mm=9))],
    "8 mm RUL nodule, spiculation is absent.": [nodule("RUL", on(mm=8), spiculated=False)],
    "15 mm nodule in the left lower lobe of the thyroid.": [],
    "Nodules:\n1. RUL, 6.1 mm\n2. LLL, 4 mm": [nodule("RUL", on(mm=6.1)), nodule("LLL", on(mm=4))],
    "History: 5 mm RUL nodule.\nFindings: 9 x 7 mm RUL nodule.\nImpression: 8 mm RUL nodule.": [
        nodule("RUL", on(mm=9, short=7))
    ],
    "A solid nodule in the right upper\nlobe measures\n11 mm.": [nodule("RUL", on("solid", mm=11))],
}
TABLES = {
    "No\tLobe\tType\tVolume (ml)\tDiameter (mm)\tVDT\n1\tRUL\tSolid\t0.168\t7\t410\n2\tLLL\tGGN\t\t9\t": [
        nodule("RUL", on("solid", volume=168, mm=7)),
        nodule("LLL", on("non_solid", mm=9)),
    ],
    "| Nodule | Location | Previous volume | Volume |\n|---|---|---|---|\n| A | Left upper | 96 mm3 | 168 mm3 |": [
        nodule("LUL", on(volume=96), on(volume=168))
    ],
    "ID,Lobe,Volume mm3\n1,RML,130\n\n,,\n2,RUL,90\n\nID,Lobe,Volume ml\n3,LLL,0.2": [
        nodule("RML", on(volume=130)),
        nodule("RUL", on(volume=90)),
        nodule("LLL", on(volume=200)),
    ],
    "ID,Lobe,Date,Volume mm3\n1,RML,6/4/2026,130\n1,RML,5/1/2026,100": [
        nodule("RML", on(volume=100, date=JANUARY), on(volume=130, date=APRIL))
    ],
    "Nodule 1 (LLL, solid)\n        Current    Previous\nLong axis (mm)   8.8    7.6\nVolume (mm3)   301    198": [
        nodule("LLL", on(mm=7.6, volume=198), on("solid", mm=8.8, volume=301))
    ],
}


@pytest.mark.parametrize(("text", "expected"), (PROSE | TABLES).items())
def test_what_is_stated_is_read_and_nothing_else(text, expected):
    assert read(text) == expected


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Several tiny nodules in both lungs.", "No size is given."),
        ("There is a spiculated mass in the right upper lobe.", "No size is given."),
        ("A nodule under 5 mm in the RUL.", "Its size is a range or a limit."),
        ("Two 3-4 mm nodules in the LLL.", "Its size is a range or a limit."),
        ("RUL nodule of 1 250 mm3.", "Its size is a range or a limit."),
        ("RUL nodule, mean diameter 6 mm.", "Neither its long axis nor its volume is given."),
        ("The RUL nodule, previously 6 mm, is obscured.", "Only an earlier size is given."),
        ("The 6 mm RUL nodule has resolved.", "It is said to have gone."),
        ("Fleischner advises CT for nodules of 6 mm.", "It reads as advice, and not as a finding."),
        ("The thyroid is enlarged. There is a 6 mm nodule on the left.", "It is not said to be in the lung."),
        ("A 40 mm right hilar mass.", "It does not read as a lung nodule."),
        ("25 mm of consolidation in the RLL.", "It does not read as a lung nodule."),
        ("Wedge resection of a 15 mm LUL nodule.", "It is said to have gone."),
        ("A second, in the LLL, measures 14 mm.", "It does not name a nodule."),
        ("Innumerable bilateral pulmonary metastases.", "It does not name a nodule."),
        ("Previously reported 7 mm RUL nodule has doubled.", "It has changed, and only its earlier size is given."),
        ("A 16 cm RUL mass.", "Long axis must be from 1 to 150 mm."),
        ("Nodule\tLobe\tVolume\n1\tRUL\t0.4", "It has no exact current size with a unit."),
        ("Nodule\tLobe\tVolume (mm3)\n1\t400", "Its cells do not line up with the headings."),
    ],
)
def test_a_possible_nodule_that_is_not_proposed_is_listed_with_the_reason(text, reason):
    extract = read_text(text)
    assert extract.nodules == []
    assert [(one.reason, one.may_be_nodule) for one in extract.skipped] == [(reason, True)]


@pytest.mark.parametrize(
    "text",
    [
        "No pulmonary nodules. No nodule over 5 mm.",
        "A 15 mm left adrenal nodule. 9 mm nodule in the right breast.",
        "Mediastinal lymph nodes measure up to 12 mm.",
        "Thyroid: 8 mm nodule.",
    ],
)
def test_what_is_no_lung_nodule_is_not_offered_as_one(text):
    extract = read_text(text)
    assert extract.nodules == [] and not any(one.may_be_nodule for one in extract.skipped)


def test_a_cell_that_cannot_be_read_is_pointed_out():
    [found] = read_text("Lobe;Date;Volume (mm3);Size (mm)\nRUL;1/25/2026;1.250,5;14").nodules
    assert found.scans == [on(mm=14)]
    assert found.notes == ["“1/25/2026” could not be read.", "“1.250,5” could not be read."]


def test_each_nodule_has_its_own_words():
    found = read_text("A 5 mm RUL nodule and a 7 mm LLL nodule.").nodules
    assert [one.evidence for one in found] == ["A 5 mm RUL nodule and", "a 7 mm LLL nodule."]


@pytest.mark.parametrize("make", [random_case, random_case_for_other_guidelines])
def test_our_own_full_report_reads_back_exactly(make):
    rng = random.Random(16)
    for _ in range(300):
        values = make(rng)
        for one in values["nodules"]:
            one["label"] = rng.choice([None, "9 mm): solid, 4 mm. (", "It was solid"])
        extract = read_text(answer(values)["full_report_text"])
        assert extract.skipped == []
        for sent, found in zip(values["nodules"], extract.nodules, strict=True):
            scans = sorted(sent["scans"], key=lambda scan: scan.get("date") or "")
            back = [scan | ({"date": str(scan["date"])} if "date" in scan else {}) for scan in found.scans]
            assert back == [{name: value for name, value in scan.items() if value} for scan in scans]
            for name in ("lobe", "pleural", "spiculated", "suspicious", "atypical", "benign_feature", "pet_uptake"):
                assert found.features.get(name) == (sent.get(name) or None)


def test_text_is_read_up_to_100_kb():
    assert read("6 mm RUL nodule.".ljust(100_000)) == [nodule("RUL", on(mm=6))]
    with pytest.raises(Unreadable, match="over 100 kB"):
        read("6 mm RUL nodule.".ljust(100_001))


def test_past_twenty_nodules_the_rest_are_listed():
    extract = read_text("A 6 mm RUL nodule. " * 4000)
    assert (len(extract.nodules), len(extract.skipped)) == (20, 101)
    assert extract.skipped[-1].evidence == "3,880 more"


def test_no_jumble_of_report_words_raises():
    rng, pieces = random.Random(3), " ".join([*PROSE, *TABLES]).replace("\t", " \t ").replace("\n", " \n ").split(" ")
    for _ in range(1500):
        text = " ".join(rng.choices(pieces, k=rng.randint(1, 40))).replace(" \t ", rng.choice("\t|,"))
        assert all(found.scans and found.evidence for found in read_text(text).nodules)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_text_file_reads_as_its_text_does(encoding):
    [found] = read_file("Solid RUL nodule, 7 × 5 mm, 168 mm³.\r\n".encode(encoding)).nodules
    assert found.scans == [on("solid", mm=7, short=5, volume=168)]


@pytest.mark.parametrize("data", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", b"%PDF-1.7 6 mm nodule", b"\xff\xd8\xff\xe0"])
def test_a_picture_or_a_document_is_refused(data):
    with pytest.raises(Unreadable, match="not plain text"):
        read_file(data)
