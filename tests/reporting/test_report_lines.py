"""What the full report and the result columns say, and leave out, in each kind of case."""

import pytest

from app.examples.cases import case, gone, hers, one, smooth, solid
from app.reporting.columns import RESULT_COLUMNS, nodule_cells
from app.reporting.full_report import full_report_text
from app.reporting.inputs import history_text
from tests.cases import summary_of

USUAL = one(solid(120, 0, 7))
OUTSIDE = "* The case is outside this model's study population."
RANGE = "not a confidence interval"


def report(values):
    return full_report_text(summary_of(values))


def line(values, start):
    [found] = [text for text in report(values).splitlines() if text.strip().startswith(start)]
    return found.strip()


def cells(values):
    summary = summary_of(values)
    return nodule_cells(summary.nodules[0], summary)


def test_a_lone_nodule_has_its_step_and_its_growth_stated_once():
    text = report(one(solid(100, 0), solid(200, 91)))
    assert [text.count(part) for part in ("Refer to the MDT", "Volume up 100.0%", "Nodule 1 decides")] == [1, 1, 0]
    assert "It was solid, 100 mm3, on 5 January 2021." in text
    assert text.count("It has grown") == 1


def test_the_reason_on_the_page_includes_the_growth():
    summary = summary_of(one(solid(100, 0), solid(200, 91)))
    assert "VDT 91 days" in summary.why(summary.recommendation)


def test_each_of_several_nodules_has_its_own_number_category_and_step():
    values = hers(smooth(solid(20, 0)), smooth(solid(120, 0), label="apex"), smooth(solid(90, 0), gone(91)))
    assert "UKLS category 2. CT due 5 January 2022" in line(values, "Nodule 1:")
    assert "UKLS category 3. CT due 5 April 2021" in line(values, "Nodule 2 (apex):")
    assert "category" not in line(values, "Nodule 3:")
    assert "Nodule 2 (apex) decides." in line(values, "Recommendation:")


def test_a_lone_nodule_keeps_its_own_step_when_a_rule_about_the_case_replaces_it():
    values = one(solid(10, 0, 3)) | {"ct_limitation": "incomplete"}
    assert "No further action" in line(values, "Nodule 1:")
    assert line(values, "Recommendation:").startswith("Recommendation: Discuss")


def test_the_category_has_a_line_of_its_own_if_there_is_one():
    assert line(USUAL, "UKLS category") == "UKLS category 3."
    assert "category" not in report(one(solid(120, 0), gone(91)))


def test_the_leading_guidelines_own_category_and_interval_stand_below_a_more_urgent_step():
    overruled = report(one(solid(420, "2026-11-02", 13), spiculated=True))
    assert "UKLS alone: category 3, CT due 2 February 2027, 3 months from baseline, then at 12 months." in overruled
    incidental = one(solid(60, 0), suspicious=True) | {"setting": "incidental"}
    assert "BTS alone: discharge." in report(incidental)


def test_the_category_is_explained_by_the_nodule_that_sets_it():
    summary = summary_of(hers(smooth(solid(20, 0), suspicious=True), smooth(solid(120, 0))))
    assert (summary.deciding.name, summary.highest.name, summary.category) == ("Nodule 1", "Nodule 2", "3")


@pytest.mark.parametrize(
    "values",
    [
        pytest.param(one(solid(120, 0), suspicious=True), id="the deciding nodule is the one discussed"),
        pytest.param(hers(smooth(solid(400, 0)), smooth(solid(120, -30), new=False)), id="the other needs only a CT"),
    ],
)
def test_no_other_nodule_is_said_to_need_discussion_when_none_does(values):
    assert "needs discussion" not in report(values)


# By hand, UKLS is 0.81% and Brock is 4.35%. The sphere on 7 mm is 180 mm³, which makes UKLS 0.85%.
# At 76 they are 0.63% and 5.72%.
@pytest.mark.parametrize(
    ("values", "figures"),
    [
        pytest.param(USUAL, "UKLS 0.8%; Brock 4.4%.", id="inside both studies"),
        pytest.param(one(solid(120, 0, 7), person={"age": 76}), "UKLS 0.6%*; Brock 5.7%*.", id="too old for both"),
        pytest.param(one(solid(120, 0, 7), pleural=True), "UKLS 0.8%*; Brock 4.4%.", id="pleural"),
        pytest.param(one(solid(mm=7, day=0)), "UKLS 0.9% (estimated)*; Brock 4.4%.", id="no volumetry"),
    ],
)
def test_a_figure_from_outside_its_study_is_starred_and_the_star_explained(values, figures):
    assert line(values, "Probability") == f"Probability of cancer: {figures}"
    assert (OUTSIDE in report(values)) == ("*" in figures)


def test_a_range_is_explained_only_when_one_is_shown():
    assert RANGE in line(one(solid(120, 0, 7), person={"asthma": None}), "Unknown: asthma.")
    assert RANGE not in line(one(solid(120, 0)), "Unknown: long axis.")


@pytest.mark.parametrize(
    ("uptake", "setting", "models"),
    [
        (None, "screening", ["UKLS", "Brock"]),
        ("absent", "screening", ["UKLS", "Brock", "Herder"]),
        (None, "incidental", ["UKLS", "Brock", "Mayo"]),
    ],
)
def test_herder_is_shown_only_after_pet_and_mayo_only_outside_screening(uptake, setting, models):
    [nodule] = summary_of(hers(smooth(solid(120, 0, 7), pet_uptake=uptake), setting=setting)).nodules
    assert [probability.name for probability in nodule.probabilities] == models
    assert ("PET uptake" in nodule.description) == (uptake is not None)


def test_the_ukls_probability_is_disclaimed_only_where_there_is_a_nodule():
    assert "never sets the follow-up" in report(USUAL)
    assert "probability" not in report(hers(nodule_count=0))


def test_the_history_lists_what_was_answered():
    def history(**person):
        return history_text(summary_of(case(person=person)).case.participant)

    assert history(age=66, asthma=False) == "Age: 66 years. Asthma: no."
    assert history() == "None entered."


@pytest.mark.parametrize(
    ("values", "ukls", "bts"),
    [
        pytest.param(one(solid(120, 0)), "2021-04-05", "2021-04-05", id="both scan"),
        pytest.param(one(solid(20, 0)), "2022-01-05", "", id="BTS does not follow it"),
        pytest.param(one(solid(400, 0)), "2021-04-05", "", id="BTS needs an answer"),
        pytest.param(one(solid(120)), "", "", id="undated"),
    ],
)
def test_a_guidelines_column_has_a_date_only_for_its_own_ct(values, ukls, bts):
    assert (cells(values)["ukls_next_ct_due"], cells(values)["bts_next_ct_due"]) == (ukls, bts)


def test_no_column_is_repeated_and_bts_has_no_category():
    assert len(set(RESULT_COLUMNS)) == len(RESULT_COLUMNS)
    assert "bts_category" not in RESULT_COLUMNS


def test_the_vdt_column_is_filled_only_for_a_larger_volume():
    assert float(cells(one(solid(100, 0), solid(200, 91)))["vdt_days"]) == 91
    assert cells(one(solid(100, 0), solid(100, 91)))["vdt_days"] == ""


def test_the_probability_column_is_empty_for_a_range():
    ranged = cells(one(solid(120, 0, 7), person={"asthma": None}))
    assert float(ranged["brock_probability"]) == pytest.approx(0.0435, abs=5e-5)
    assert ranged["ukls_probability"] == ""
    limits = [float(ranged[f"ukls_probability_{end}"]) for end in ("low", "high")]
    assert limits == pytest.approx([0.00374, 0.00811], abs=5e-6)
