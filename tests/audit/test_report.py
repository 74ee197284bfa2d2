import json
import subprocess

import pytest
from sklearn.metrics import roc_auc_score

from app.audit import wording
from app.audit.findings import audit
from app.audit.report import report_html
from app.entry.problems import Unreadable
from tests.audit.simulated import simulated_csv
from tests.cases import SITE
from tests.serving import COMMAND
from tests.worklist.sheets import SAMPLE, scored, sheet_of


def audited(text, **answers):
    return audit(sheet_of(text, **answers), SITE)


def test_a_cohort_simulated_from_the_model_is_well_calibrated_and_labelled():
    result = audited(simulated_csv(8000))
    ukls = result["models"]["ukls"]
    assert (ukls["slope"], ukls["intercept"], ukls["observed_expected"]) == pytest.approx((1, 0, 1), abs=0.1)
    assert wording.as_text(result).startswith("Warning: Simulated data")
    assert "overestimates" not in wording.measures("ukls", ukls)[3].meaning


@pytest.mark.parametrize(
    ("factor", "verdict", "intercept"), [(0.5, "overestimates", -0.693), (2, "underestimates", 0.693)]
)
def test_with_the_true_odds_changed_the_report_says_which_way(factor, verdict, intercept):
    ukls = audited(simulated_csv(6000, odds_factor=factor))["models"]["ukls"]
    assert ukls["intercept"] == pytest.approx(intercept, abs=0.15)
    assert f"The model {verdict} risk" in wording.measures("ukls", ukls)[3].meaning


def test_the_difference_is_on_the_nodules_that_both_scored():
    text = simulated_csv(600).replace(",RUL,no,", ",RUL,,")  # Brock gives upper-lobe nodules only a range
    both = [row for row in scored(text) if row["ukls_probability"] and row["brock_probability"]]
    outcomes = [row["cancer"] == "yes" for row in both]
    ukls, brock = (
        roc_auc_score(outcomes, [float(row[f"{key}_probability"]) for row in both]) for key in ("ukls", "brock")
    )
    result = audited(text)
    difference = result["ukls_minus_brock"]
    assert (difference["n"], difference["auc_difference"]) == pytest.approx((len(both), ukls - brock))
    assert difference["low"] < ukls - brock < difference["high"]
    assert result["models"]["brock"]["left_out"] == {"Only a range: spiculation unknown": 600 - len(both)}
    assert "under 100 cancers" in wording.warnings(result)[1]


SMALL = """participant_id,nodule_id,type,volume_mm3,cancer
A,1,solid,10,yes
A,2,solid,100,no
A,3,solid,30,no
B,1,solid,60,yes
C,1,solid,900,yes
C,2,solid,100,no
D,1,solid,100,
E,1,solid,100,perhaps
F,1,solid,,yes
"""


def test_pathways_count_what_they_would_have_missed_and_ordered():
    ukls, bts = map(audited(SMALL)["pathways"].get, ("ukls", "bts"))
    assert ukls["by_category"]["3"] == {"cancers": 1, "benign": 2}
    assert ukls["by_action"]["refer"] == {"cancers": 1, "benign": 0}
    assert (ukls["missed_cancers"], ukls["missed_with_participant_discharged"], ukls["cts_ordered"]) == (1, 0, 4)
    assert (bts["missed_cancers"], bts["missed_with_participant_discharged"], bts["cts_ordered"]) == (2, 1, 4)
    assert bts["by_action"]["needs_input"] == {"cancers": 1, "benign": 0}


def test_everything_left_out_is_counted_and_no_missing_statistic_is_a_number():
    result = audited(SMALL)
    assert result["left_out"] == {"It has no outcome": 1, "Its outcome is neither yes nor no": 1}
    assert any("neither yes nor no for 1 nodule" in warning for warning in wording.warnings(result))
    assert sum(result["refused_rows"].values()) == 1
    assert "Cancer is yes on 1 refused row" in wording.warnings(result)[1]
    assert list(result["models"]) == ["ukls", "brock"]
    assert {measure.local for measure in wording.measures("ukls", result["models"]["ukls"])} == {"Not computed"}
    assert "nan" not in report_html(result, SITE).lower()


def test_a_nodule_with_no_solid_part_is_audited_by_brock_and_only_its_follow_up_is_left_out():
    head = "type,long_axis_mm,age,sex,lobe,spiculated,family_history,emphysema_on_ct,malignant\n"
    text = head + "part-solid,10,65,F,RUL,no,none,no,Malignant\nsolid,8,65,F,RUL,no,none,no,benign\n"
    result = audited(text)
    # From the published coefficients, they have 15.58% and 6.28%.
    assert (result["models"]["brock"]["n"], result["models"]["brock"]["expected"]) == (
        2,
        pytest.approx(0.2186, abs=1e-4),
    )
    assert (result["refused_rows"], result["recommendation"]["by_action"]["ct"]) == ({}, {"cancers": 0, "benign": 1})
    assert ("Follow-up only", "Its solid part has no size", "1 nodule") in wording.left_out(result)
    assert float(scored(text)[0]["brock_probability"]) == pytest.approx(0.1558, abs=1e-4)


def test_the_report_lists_what_was_assumed():
    result = audited("long_axis_mm,cancer\n12,yes\n6,\n", assume={"type": "solid", "cancer": "no"})
    assert (result["nodules"], result["cancers"]) == (2, 1)
    assert "Assumed: type is solid; blank cancer is no." in wording.warnings(result)


def test_an_audit_of_nothing_is_an_error():
    with pytest.raises(Unreadable, match=r"No nodule could be audited\. Its outcome is neither yes nor no"):
        audited("type,long_axis_mm,cancer\nsolid,12,1\nsolid,6,2\n")


def test_the_command_prints_json_and_writes_the_report(tmp_path):
    source, report = tmp_path / "simulated.csv", tmp_path / "report.html"
    source.write_text(simulated_csv(400))
    done = subprocess.run([COMMAND, "validate", source, "--json", "-o", report], capture_output=True, check=True)
    assert json.loads(done.stdout)["models"]["ukls"].keys() >= {"n", "events", "auc", "auc_low", "auc_high", "brier"}
    assert report.read_text(encoding="utf-8").count("<svg") == 6
    refused = subprocess.run([COMMAND, "validate", "-"], input=SAMPLE.encode(), capture_output=True)
    assert (refused.returncode, b"--map 'HEADING=cancer'" in refused.stderr) == (2, True)
