from app.reporting.methods import SECTIONS, bands_in_words

SECTION = {section.anchor: section for section in SECTIONS}


def test_each_bts_band_is_printed_with_its_cts():
    assert bands_in_words(SECTION["bts"].scales[0]) == [
        "Under 80 mm³: small, with no CT",
        "80 to under 300 mm³: middle, with CT at 3 and 12 months",
        "300 mm³ or more: large, with CT at 3 and 12 months",
    ]


def test_llp_prints_the_age_bands_that_it_uses():
    assert SECTION["llp"].table[0] == ("Age band", *range(40, 81, 5))
    [last_band] = [rule for rule in SECTION["llp"].rules if rule.code == "last_band"]
    assert "From age 80," in last_band.statement


def test_the_ukls_intercept_is_printed_as_published():
    intercept = SECTION["ukls-model"].model.intercept
    assert (intercept.value, intercept.se) == (-2.2915, 1.2921)
