from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.clinical.case import INPUTS
from app.entry.problems import Unreadable
from app.entry.typed import as_typed, read_typed

JANUARY_5 = (
    *("2026-01-05", "5/1/2026", "05.01.26", "5 Jan 2026", "5th January 2026", "05-Jan-26", "Jan 5, 2026", "20260105"),
    *("46027", "2026-01-05T09:30:00", "05/01/2026 09:30", "Monday, 5 January 2026", "2026/01/05", "05JAN2026"),
)


def read(name, text, **options):
    return read_typed(name, INPUTS[name], text, **options)


@pytest.mark.parametrize(
    ("name", "text", "value"),
    [
        ("long_axis_mm", " 8.5 ", 8.5),
        ("long_axis_mm", "8,5", 8.5),
        ("long_axis_mm", "9,9", 9.9),
        ("long_axis_mm", "1.2 cm", 12),
        ("long_axis_mm", "0.83cm", 8.3),
        ("long_axis_mm", "1,250", 1.25),
        *(("volume_mm3", text, 520) for text in ("520 mm3", "520mm³", "0.52 ml", "0,520 ML", "0.52 cm3", "5.2E+02")),
        *(("volume_mm3", text, 1250.5) for text in ("1,250.5", "1.250,5", "1 250,5", "1\u00a0250.5")),
        ("volume_mm3", "1.250", 1.25),
        *(("fvc_l", text, 3.5) for text in ("3500 ml", "3,500 ml", "3,500", "3.5 L")),
        ("age", "65.0", 65),
        ("age", "65.99", 65),
        ("lobe", "Lingular Segment", "lingula"),
        ("lobe", "lung_upper_lobe_left", "LUL"),
        ("lobe", "Lower lobe of right lung", "RLL"),
        ("age", "65 years", 65),
        *(("sex", text, "female") for text in ("F", "female", "FEMALE")),
        *(("asthma", text, True) for text in ("Y", "yes", "TRUE", "1")),
        *(("asthma", text, False) for text in ("N", "No", "false", "0")),
        *(("type", text, "non_solid") for text in ("GGN", "ground glass", "Non-solid", "non_solid")),
        *(("type", text, "part_solid") for text in ("part-solid", "Part solid", "Mixed")),
        *(("lobe", text, "RUL") for text in ("rul", "Right upper lobe")),
        ("family_history", "yes", "onset_unknown"),
        ("benign_feature", "none", None),
        *((name, text, None) for name in ("asthma", "age", "date") for text in ("unknown", "N/A", "?", "", " ")),
        *(("date", text, date(2026, 1, 5)) for text in JANUARY_5),
        ("date", "1/2/99", date(1999, 2, 1)),
    ],
)
def test_typed_forms(name, text, value):
    assert read(name, text) == value


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("volume_mm3", "1,250", "could be 1250 or 1.25"),
        ("volume_mm3", "0.52", "in ml"),
        ("volume_mm3", "8 mm", "in mm³"),
        ("long_axis_mm", "9 x 7", "one number"),
        *(("long_axis_mm", text, "number") for text in ("NaN", "inf", "<5", "1_0", "1.2.3", "1,2,3", "5-6", "٥")),
        ("long_axis_mm", "-5", "from 1 to 150"),
        ("fvc_l", "3500", "in ml"),
        ("fvc_l", "95", "% predicted"),
        ("fvc_l", "95%", "% predicted"),
        ("nodule_count", "2.5", "whole"),
        ("long_axis_mm", "999", "a code for unknown"),
        ("lobe", "right upper and middle lobes", "one of"),
        ("asthma", "maybe", "no, yes"),
        ("asthma", "-1", "no, yes"),
        ("pet_uptake", "no", "absent"),
        ("date", "1/25/2026", "month first"),
        ("date", "30/2/2026", "calendar"),
        *(("date", text, "whole date") for text in ("5/1", "Jan 2026", "2026", "5/1/202")),
    ],
)
def test_unreadable_text_names_the_field_and_the_cause(name, text, cause):
    with pytest.raises(Unreadable) as refusal:
        read(name, text)
    assert INPUTS[name].label in refusal.value.message
    assert cause in refusal.value.message


@given(st.sampled_from(list(INPUTS)), st.text() | st.text("0123456789.,/- :eETmlcftsJan'"))
def test_any_text_is_refused_or_read_as_a_value_that_reads_back(name, text):
    try:
        value = read(name, text)
    except Unreadable as refusal:
        assert INPUTS[name].label in refusal.message
    else:
        assert read(name, as_typed(value)) == value


@given(st.decimals("1", "150", places=2), st.sampled_from(".,"))
def test_a_decimal_is_read_exactly_in_either_unit(number, mark):
    for text in (f"{number}", f"{number / 10} cm"):
        assert read("long_axis_mm", text.replace(".", mark)) == float(number)


@given(st.dates(date(1990, 1, 1), date(2060, 1, 1)), st.sampled_from(["%d/%m/%Y", "%d.%m.%y", "%Y-%m-%d", "%d %B %Y"]))
def test_a_day_first_date_is_read_exactly(day, spelling):
    assert read("date", day.strftime(spelling)) == day
