import random
import struct
import warnings
from contextlib import suppress
from datetime import date

import pytest
from pydicom import uid

from app.entry.problems import Unreadable
from app.extraction.dicom.reader import read_dicom
from app.extraction.extract import Extract, Patient
from tests.extraction.dicom_files import (
    LONG_AXIS,
    LUNG,
    NODULE,
    VOLUME,
    coded,
    container,
    document,
    finding,
    group,
    nodule,
    side,
    site,
    size,
    words,
    written,
)

DAY = date(2026, 1, 5)
DIAMETER, SHORT_AXIS = "SCT 81827009", "SCT 103340004"
UPPER, LOWER, LEFT, RIGHT = "SCT 45653009", "SCT 90572001", "SCT 7771000", "SCT 24028007"
SYNTAXES = [uid.ImplicitVRLittleEndian, uid.ExplicitVRLittleEndian, uid.DeflatedExplicitVRLittleEndian]


def read(*groups, **header):
    return read_dicom(written(document(*groups, **header)))


def found(*groups, **header):
    extract = read(*groups, **header)
    assert (len(extract.nodules), extract.skipped) == (1, [])
    return extract.nodules[0]


def skipped(*groups):
    extract = read(*groups)
    assert (extract.nodules, len(extract.skipped)) == ([], 1)
    return extract.skipped[0]


def refusal(data):
    with pytest.raises(Unreadable) as caught:
        read_dicom(data)
    return caught.value.code


@pytest.mark.parametrize("delimited", [False, True])
@pytest.mark.parametrize("syntax", SYNTAXES)
def test_a_whole_report(syntax, delimited):
    sizes = size(f"{VOLUME} Volume", 268.1, "mm3"), size(f"{LONG_AXIS} Long axis", 8.2)
    report = document(
        nodule(*sizes, label="Nódulo 1"),
        ContentDate="20260211",
        SpecificCharacterSet="ISO_IR 192",
        PatientName="Exämple^Ada^May^Mrs",
    )
    extract = read_dicom(written(report, syntax, delimited=delimited))
    [one] = extract.nodules
    assert one.scans == [{"date": DAY, "volume_mm3": 268.1, "long_axis_mm": 8.2}]
    assert (one.features, one.notes) == ({"label": "Nódulo 1"}, [])
    assert one.evidence == "Nódulo 1: Volume 268.1 mm3; Long axis 8.2 mm"
    assert extract.patient == Patient("Exämple, Ada May", "X123", date(1958, 3, 4))


def test_the_content_date_never_stands_in_for_the_study_date():
    one = found(nodule(size()), StudyDate="", ContentDate="20260211")
    assert one.scans == [{"long_axis_mm": 8}]
    assert "study date" in one.notes[0]


@pytest.mark.parametrize("code", [NODULE, "SCT 427359005", "SCT 786838002", "SRT M-03010", "RadLex RID50149"])
def test_codes_for_a_nodule(code):
    assert found(group(finding(code), coded("SRT G-C0E3", "SRT T-28000"), size())).notes == []


@pytest.mark.parametrize(
    ("code", "value", "unit", "name", "expected"),
    [
        (VOLUME, 168.04, "mm3", "volume_mm3", 168),
        ("SRT G-D705", 1.001, "ml", "volume_mm3", 1001),
        ("RADLEX RID28668", 0.07995, "cm3", "volume_mm3", 80),
        (LONG_AXIS, 0.57, "cm", "long_axis_mm", 5.7),
        ("SRT G-A185", 8.25, "mm", "long_axis_mm", 8.3),
        (DIAMETER, 7, "mm", "long_axis_mm", 7),
        ("SRT M-02550", 7, "mm", "long_axis_mm", 7),
    ],
)
def test_sizes_and_units(code, value, unit, name, expected):
    assert found(nodule(size(code, value, unit))).scans == [{"date": DAY, name: expected}]


@pytest.mark.parametrize("code", [SHORT_AXIS, "SRT G-A186"])
def test_a_short_axis_needs_a_long_one(code):
    assert found(nodule(size(), size(code, 6))).scans[0]["short_axis_mm"] == 6
    assert "without a long axis" in skipped(nodule(size(code, 6))).reason


def test_a_diameter_is_offered_with_a_note_and_gives_way_to_a_long_axis():
    assert "offered as the long axis" in found(nodule(size(DIAMETER))).notes[0]
    assert found(nodule(size(DIAMETER, 7), size(LONG_AXIS, 9))).scans[0]["long_axis_mm"] == 9


@pytest.mark.parametrize(
    "item",
    [
        size("IBSI L0JK"),
        size("RADLEX RID50155"),
        size(DIAMETER, 8, "mm", coded("DCM 121401", "SCT 373098007 Mean")),
        size(DIAMETER, 8, "mm", coded("SCT 370129005", SHORT_AXIS)),
        size(LONG_AXIS, 64, "1"),
        size(LONG_AXIS, 64, "{pixels}"),
        size(LONG_AXIS, 8, "mm3"),
        size(LONG_AXIS, -8),
        size(LONG_AXIS, 1e300),
    ],
)
def test_what_is_not_a_long_axis(item):
    assert skipped(nodule(item)).may_be_nodule
    one = found(nodule(item, size(VOLUME, 200, "mm3")))
    assert one.scans == [{"date": DAY, "volume_mm3": 200}]
    assert "not used" in one.notes[0].lower()


@pytest.mark.parametrize(
    ("items", "lobe"),
    [
        ([site("SCT 42400003")], "RUL"),
        ([site("SCT 72481006")], "RML"),
        ([site("SCT 266005")], "RLL"),
        ([site("SCT 44714003")], "LUL"),
        ([site("SCT 41224006")], "LLL"),
        ([site(UPPER, side(LEFT))], "LUL"),
        ([site(LOWER), side(RIGHT)], "RLL"),
        ([site(LUNG, site(UPPER, side(RIGHT)))], "RUL"),
        ([site(LUNG, side(LEFT), coded("SCT 106233006", LOWER))], "LLL"),
        ([size(LONG_AXIS, 8, "mm", site("SCT 266005"))], "RLL"),
        ([site(UPPER)], None),
        ([site(LUNG, side(LEFT))], None),
        ([site("SCT 42400003", side(LEFT))], None),
        ([site("SCT 42400003"), site("SCT 266005")], None),
    ],
)
def test_lobes(items, lobe):
    assert found(group(finding(), size(), *items)).features.get("lobe") == lobe


@pytest.mark.parametrize(("code", "kind"), [(50151, "solid"), (50152, "part_solid"), (50153, "non_solid")])
def test_types(code, kind):
    assert found(nodule(size(), coded("99X 1", f"RADLEX RID{code}"))).scans[0]["type"] == kind


@pytest.mark.parametrize(
    ("items", "expected"),
    [
        ([coded("DCM 111037", "SCT 129742005")], True),
        ([coded("DCM 111037", "DCM 112136")], True),
        ([coded("DCM 111037", "DCM 112136"), coded("DCM 111037", "SCT 129738007 Circumscribed")], None),
        ([coded("SCT 129742005", "99LIDCQIICR 601 1 out of 5")], None),
    ],
)
def test_spiculation(items, expected):
    assert found(nodule(size(), *items)).features.get("spiculated") is expected


def test_a_label_is_one_short_line():
    assert found(nodule(size(), label="A\r\nB" + "c" * 60)).features["label"] == "A B" + "c" * 37


@pytest.mark.parametrize(
    ("other", "may_be_nodule"),
    [
        (group(finding("SCT 15825003 Aorta"), size(DIAMETER)), False),
        (group(finding("SRT M-80003"), site("SRT T-C5300 Tonsil"), size()), False),
        (group(finding(), site("SCT 69748006 Thyroid"), size()), False),
        (group(finding("99X 1 No finding")), False),
        (group(label="No finding"), False),
        (group(finding(), site("99X 2"), size()), True),
        (group(finding("99X 27925004 Nodule"), site(), size()), True),
        (group(size()), True),
        (nodule(site("SCT 69748006"), size()), True),
        (nodule(), True),
    ],
)
def test_what_is_skipped(other, may_be_nodule):
    assert skipped(other).may_be_nodule is may_be_nodule


def test_cautions():
    assert "in the lung" in found(group(finding(), size())).notes[0]
    assert "Rejected" in found(nodule(size(), coded("99X 1 Lesion Review Status", "99X 2 Rejected"))).notes[0]


def test_groups_are_one_nodule_only_if_they_share_a_uid():
    assert len(read(nodule(size()), nodule(size())).nodules) == 2
    second = group(size(VOLUME, 200, "mm3"), size(LONG_AXIS, 0.8, "cm"), tracking_uid="2.25.9")
    one = found(nodule(size(), tracking_uid="2.25.9"), second)
    assert one.scans == [{"date": DAY, "volume_mm3": 200, "long_axis_mm": 8}]


def test_conflicting_values_are_left_blank_and_quoted():
    first = nodule(size(VOLUME, 200, "mm3"), size(LONG_AXIS, 8.1), size(DIAMETER, 7), tracking_uid="2.25.9")
    one = found(first, nodule(size(LONG_AXIS, 9.2), tracking_uid="2.25.9"))
    assert one.scans == [{"date": DAY, "volume_mm3": 200}]
    assert "8.1 mm" in one.notes[0] and "9.2 mm" in one.notes[0]


def test_time_points_are_not_mixed():
    before = nodule(words("UMLS C2348792", "1"), size(VOLUME, 200, "mm3"), tracking_uid="2.25.9")
    after = nodule(words("UMLS C2348792", "2"), size(), tracking_uid="2.25.9")
    assert "time points" in skipped(before, after).reason


def test_refusals_of_other_files():
    assert refusal(b"") == refusal(b"A report in words. " * 20) == "not_dicom"
    assert refusal(written(document(nodule(size()), SOPClassUID=uid.CTImageStorage))) == "not_a_report"
    assert refusal(written(document())) == "no_measurements"
    data = written(document(nodule(size())))
    assert refusal(data.replace(b"1.2.840.10008.1.2.1\0", b"1.2.840.10008.1.2.2\0")) == "big_endian"


@pytest.mark.parametrize("syntax", SYNTAXES)
def test_over_20_mb_packed_or_not(syntax):
    assert refusal(written(document(nodule(size()), EncapsulatedDocument=bytes(21 << 20)), syntax)) == "too_large"


@pytest.mark.parametrize("syntax", SYNTAXES)
def test_deep_nesting(syntax):
    item = nodule(size())
    for _ in range(20):
        item = container("99X 1", item)
    assert refusal(written(document(item), syntax)) == "too_deep"


def test_endless_nesting_and_too_many_items():
    data = written(document(nodule(size())), uid.ImplicitVRLittleEndian)
    opening = struct.pack("<HHi", 0x0041, 0x1000, -1)
    assert refusal(data + (opening + struct.pack("<HHi", 0xFFFE, 0xE000, -1)) * 50_000) == "too_deep"
    assert refusal(data + opening + struct.pack("<HHi", 0xFFFE, 0xE000, 0) * 100_000) == "too_many_items"


@pytest.mark.parametrize("delimited", [False, True])
@pytest.mark.parametrize("syntax", SYNTAXES)
def test_a_file_cut_anywhere_is_refused(syntax, delimited):
    data = written(document(nodule(size()), nodule(size())), syntax, delimited=delimited)
    for length in range(0, len(data) - 1, 2):  # the last byte of a deflated file may be padding
        assert refusal(data[:length]) in ("not_dicom", "damaged")


@pytest.mark.parametrize("syntax", SYNTAXES)
def test_corruption_gives_a_proposal_or_a_refusal(syntax):
    chance = random.Random(1)
    data = written(document(nodule(size(), site(UPPER, side(LEFT)), tracking_uid="2.25.9")), syntax)
    for _ in range(300):
        corrupt = bytearray(data)
        for _ in range(chance.randint(1, 3)):
            corrupt[chance.randrange(128, len(data))] = chance.randrange(256)
        with suppress(Unreadable):
            assert isinstance(read_dicom(bytes(corrupt)), Extract)


def test_invalid_values_are_read_without_a_word_logged(caplog):
    data = written(document(nodule(size(), tracking_uid="2.25.987"), SpecificCharacterSet="ISO_IR 192"))
    data = data.replace(b"2.25.987", b"2.25.0x7").replace(b"ISO_IR 192", b"ISO_IR 999")
    caplog.set_level("DEBUG", "pydicom")
    caplog.clear()
    with warnings.catch_warnings(record=True) as warned:
        warnings.simplefilter("always")
        assert len(read_dicom(data).nodules) == 1
    assert (warned, caplog.records) == ([], [])
