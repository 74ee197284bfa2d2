"""The agreed plan: when it needs a reason, when it lapses, and that every output states it."""

import copy
from datetime import date, timedelta

import pytest

from app.clinical.planning import accepting
from app.entry.cases import case_from_values
from app.entry.proposal import read_proposal
from app.examples.cases import TODAY, case, hers, one, smooth, solid
from app.reporting.letters.after_scan import letter_after_scan
from tests.cases import SITE, answer, assessed, refusals, summary_of
from tests.web.pages import as_form, note, sent_by, words
from tests.worklist.sheets import listed, scored
from tests.worklist.test_correction import corrected

DAY = "2026-11-02"
CT, REFER, NONE = one(solid(120, DAY, 7)), one(solid(600, DAY, 11)), one(solid(10, DAY, 3))  # the CT is on 2 February
DISCUSS, ASKS = one(solid(120, DAY), suspicious=True), one(solid(400, DAY))
SOON = "2026-12-08"


def planned(values, step, due=None, **rest):
    return values | {"plan": {"step": step, "due": due, **rest}}


def agreed(values, step, due=None):
    """With the basis that a program would keep."""
    values = planned(copy.deepcopy(values), step, due, reason="Because")
    values["plan"]["basis"] = answer(values)["plan"]["basis"]
    return values


@pytest.mark.parametrize(
    ("values", "step", "due", "needs_reason", "differs"),
    [
        (CT, "ct", "2027-02-01", False, True),
        (CT, "ct", "2027-02-02", False, False),
        (CT, "ct", "2027-02-03", True, True),
        (CT, "mdt", SOON, False, True),
        (CT, "screening", "2028-11-02", True, True),
        (one(solid(120)), "ct", "2027-02-02", True, True),
        (REFER, "mdt", SOON, False, False),
        *((REFER, step, SOON, False, False) for step in ("pet_ct", "biopsy", "clinic", "treatment")),
        (REFER, "ct", SOON, True, True),
        *((REFER, step, None, True, True) for step in ("discharge", "cancer_service", "declined", "moved", "died")),
        (DISCUSS, "mdt", SOON, False, False),
        (DISCUSS, "clinic", SOON, False, True),
        (DISCUSS, "ct", SOON, True, True),
        (NONE, "discharge", None, False, False),
        (NONE, "ct", SOON, False, True),
        (ASKS, "ct", "2027-02-02", False, True),
        (ASKS, "ct", "2027-02-03", True, True),
        (case(), "discharge", None, True, True),
    ],
)
def test_only_a_less_urgent_plan_needs_a_reason(values, step, due, needs_reason, differs):
    assert ("plan.reason" in refusals(planned(values, step, due, reason=" "))) == needs_reason
    body = answer(planned(values, step, due, reason="Because"))
    assert body["plan"]["stands"]
    assert ["differs from the recommendation" in body[key] for key in ("report_text", "full_report_text")] == [
        differs
    ] * 2
    assert body["recommendation"] == answer(values)["recommendation"]


@pytest.mark.parametrize(
    ("plan", "path", "cause"),
    [
        ({}, "plan.step", "Plan step is needed"),
        ({"step": "scan"}, "plan.step", "Plan step must be one of"),
        ({"step": "ct"}, "plan.due", "Plan due date is needed"),
        ({"step": "ct", "due": "soon"}, "plan.due", "Plan due date must be a real date"),
        ({"step": "ct", "due": "2036-12-02"}, "plan.due", "10 years on"),
        ({"step": "died", "due": SOON}, "plan.due", "must be blank"),
        ({"step": "died", "reason": "x" * 201}, "plan.reason", "up to 200 characters"),
        ({"step": "died", "why": "x"}, "plan.why", "not an input"),
    ],
)
def test_a_bad_plan_is_refused_by_field(plan, path, cause):
    assert cause in refusals(NONE | {"plan": plan})[path].message


@pytest.mark.parametrize(
    ("change", "stands"),
    [
        pytest.param(lambda values: values["participant"].update(fvc_l=2), True, id="history"),
        pytest.param(lambda values: values["nodules"][0]["scans"][0].update(volume_mm3=130), True, id="same category"),
        pytest.param(lambda values: values["nodules"].reverse(), True, id="another order"),
        pytest.param(lambda values: values.update(ct_dates=["2026-11-30"]), False, id="a later CT"),
        pytest.param(lambda values: values.update(ct_dates=["2019-01-01"]), False, id="an earlier CT"),
        pytest.param(lambda values: values["nodules"][1].update(pet_uptake="absent"), False, id="PET"),
        pytest.param(lambda values: values["nodules"][1]["scans"][0].update(volume_mm3=60), False, id="category"),
        pytest.param(lambda values: values["nodules"][1].update(suspicious=True), False, id="action"),
        pytest.param(lambda values: values["nodules"].pop(), False, id="a nodule removed"),
    ],
)
def test_what_makes_a_plan_lapse(change, stands):
    values = agreed(hers(smooth(solid(120, DAY), new=False), smooth(solid(20, DAY), new=False)), "ct", "2027-02-02")
    change(values)
    body = answer(values)
    assert (body["plan"]["stands"], "has lapsed" not in body["full_report_text"]) == (stands, stands)


@pytest.mark.parametrize(
    ("worse", "stands"),
    [
        (one(solid(900, DAY, 13)), True),
        (one(solid(30_000, DAY, 45)), False),
        (one(solid(600, DAY, 11), spiculated=True), False),
        (one(solid(600, DAY, 11), suspicious=True), False),
    ],
)
def test_a_referred_nodule_that_turns_out_worse_makes_a_plan_lapse(worse, stands):
    assert answer(worse | {"plan": agreed(REFER, "discharge")["plan"]})["plan"]["stands"] == stands


@pytest.mark.parametrize(("days", "asked"), [(27, False), (28, False), (29, True)])
def test_the_form_asks_why_a_referral_is_to_wait(days, asked):
    texts = {"proposed_step": "clinic", "proposed_due": f"{days} days"}
    assert ("proposed_reason" in read_proposal(texts, case_from_values(REFER, SITE), SITE).problems) == asked


def test_the_basis_that_saved_cases_hold_never_changes():
    # sha256 of "2026-11-02 ct ct/ct/2027-02-02/3/None", by sha256sum
    assert agreed(CT, "ct", "2027-02-02")["plan"]["basis"] == "ct/2027-02-02/5e17ab64b9bf0d39"


@pytest.mark.parametrize(
    ("before", "step", "due", "action"),
    [
        (CT, "ct", "2027-02-01", "discuss"),
        (CT, "ct", "2027-02-02", "ct"),
        (CT, "ct", "2027-02-03", "ct"),
        (CT, "biopsy", SOON, "discuss"),
        (NONE, "ct", SOON, "discuss"),
        (one(solid(120)), "ct", SOON, "discuss"),
        (REFER, "biopsy", SOON, "ct"),
        (DISCUSS, "mdt", SOON, "ct"),
        (DISCUSS, "clinic", SOON, "discuss"),
    ],
)
def test_a_lapsed_plan_that_wanted_more_keeps_the_case_for_discussion(before, step, due, action):
    plan = agreed(before, step, due)["plan"]
    later = one(solid(120, "2026-08-03"), solid(120, "2026-11-30")) | {"plan": plan}
    assert answer(later)["recommendation"]["action"] == action
    assert answer(one(solid(900)) | {"plan": plan})["recommendation"]["action"] == "refer"
    another = read_proposal({"proposed_step": "ct", "proposed_due": "3/8/27"}, case_from_values(later, SITE), SITE)
    assert list(another.problems) == ["proposed_reason"] * (action == "discuss")


@pytest.mark.parametrize(
    ("values", "step", "due"),
    [
        (REFER, "mdt", date(2026, 12, 8)),
        (DISCUSS, "mdt", date(2026, 12, 8)),
        (CT, "ct", date(2027, 2, 2)),
        (NONE, "screening", date(2027, 11, 2)),
        (NONE | {"setting": "incidental"}, "discharge", None),
        (one(solid(120)), None, None),
        (ASKS, None, None),
    ],
)
def test_what_accepting_proposes(values, step, due):
    now = assessed(values)
    plan = accepting(now.recommendation, now.background, TODAY, screening_months=12)
    assert (plan and plan.step, plan and plan.due) == (step, due)


@pytest.mark.parametrize(
    ("step", "typed", "due"),
    [
        ("ct", "6 months", date(2027, 5, 2)),
        ("ct", "in 1 year", date(2027, 11, 2)),
        ("biopsy", "2w", date(2026, 12, 15)),
        ("mdt", "today", TODAY),
        ("mdt", "30/11/26", None),
        ("ct", "1 week", None),
        ("ct", "6", None),
    ],
)
def test_a_due_date_may_be_an_interval_but_not_in_the_past(step, typed, due):
    texts = {"proposed_step": step, "proposed_due": typed, "proposed_reason": "Because"}
    reading = read_proposal(texts, case_from_values(CT, SITE), SITE)
    assert (reading.case and reading.case.plan.due, list(reading.problems)) == (due, [] if due else ["proposed_due"])


@pytest.mark.parametrize(
    ("values", "step", "due", "lead", "reassures"),
    [
        (REFER, "ct", "2027-05-02", "another CT scan, around 2 May 2027", False),
        (CT, "ct", "2027-02-02", "another CT scan, around 2 February 2027", False),
        (REFER, "mdt", SOON, "team of lung experts", False),
        (CT, "mdt", SOON, "look at your scan again", False),
        (NONE, "biopsy", SOON, "biopsy", False),
        (NONE, "declined", None, "do not want more checks", False),
        (NONE, "screening", "2028-11-02", "do not plan another scan", True),
        (NONE, "discharge", None, "do not plan another scan", True),
        (REFER, "discharge", None, "do not plan another scan", False),
    ],
)
def test_the_letter_follows_the_plan(values, step, due, lead, reassures):
    page = letter_after_scan(summary_of(agreed(values, step, due)), SITE)
    assert (lead in page.headline, bool(page.reassurance)) == (True, reassures)


def test_there_is_no_letter_for_someone_who_has_died(client):
    page = client.post("/print", data=as_form(agreed(CT, "died")) | {"printout": "letters"})
    assert (page.status_code, "No letter" in page.text) == (422, True)


HEAD = "participant_id,nodule_id,date,type,volume_mm3,plan_step,plan_due,plan_reason\n"
PLANNED_ROW = "A,1,2026-03-02,solid,600,ct,2027-09-02,Frail\n"


def test_every_output_states_the_plan_and_that_it_differs(client):
    form, whole = as_form(agreed(one(solid(600, "2026-03-02")), "ct", "2027-09-02")), listed(HEAD + PLANNED_ROW)
    [line] = whole["cases"]
    sent = {"header": whole["header"], "rows": line["rows"], "numbers": line["numbers"]}
    pages = [client.post(path, data=form) for path in ("/live", "/print")]
    pages.append(client.post("/worklist/case", json=sent))
    for text in (*map(words, pages), line["ask"], scored(HEAD + PLANNED_ROW)[0]["participant_reason"]):
        assert all(
            part in text for part in ("Agreed plan", "CT due 2 September 2027", "differs from the recommendation")
        )


DISCHARGED = "A,1,2026-03-02,solid,20,discharge,,Scar\n"


@pytest.mark.parametrize(
    ("rows", "stands", "action"),
    [
        pytest.param(PLANNED_ROW, "yes", "refer", id="on the latest CT"),
        pytest.param(PLANNED_ROW + "A,1,2026-06-02,solid,610,,,\n", "no", "refer", id="a later CT"),
        pytest.param(PLANNED_ROW + "A,,2026-06-02,,,,,\n", "no", "refer", id="a later CT with no scan"),
        pytest.param(PLANNED_ROW + "A,1,2026-06-02,solid,610,discharge,,Scar\n", "yes", "refer", id="a later plan"),
        pytest.param(DISCHARGED + "A,1,2026-09-02,solid,900,discharge,,Scar\n", "no", "refer", id="filled down"),
        pytest.param(PLANNED_ROW + "A,1,2026-09-02,,2400,,,\n", "no", "refer", id="a later CT that is refused"),
        pytest.param(
            "A,,,,,discharge,,Scar\nA,1,2026-03-02,solid,20,,,\nA,1,2026-09-02,solid,900,,,\n",
            "no",
            "refer",
            id="undated",
        ),
        pytest.param(
            "A,1,2026-03-02,solid,120,ct,2026-06-02,\nA,1,2026-06-02,solid,120,,,\n", "no", "ct", id="followed"
        ),
        pytest.param(
            "A,1,2026-03-02,solid,120,ct,2026-05-02,\nA,1,2026-06-02,solid,120,,,\n", "no", "discuss", id="sooner"
        ),
    ],
)
def test_in_a_worklist_a_later_ct_makes_a_plan_lapse(rows, stands, action):
    assert {(row["plan_stands"], row["participant_action"]) for row in scored(HEAD + rows)} == {(stands, action)}


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (PLANNED_ROW.replace("Frail", ""), "Plan reason is needed"),
        ("A,1,2026-03-02,solid,600,,,Scar\nA,1,2026-06-02,solid,610,discharge,,\n", "Plan reason is needed"),
        (PLANNED_ROW.replace(",ct,", ",CT in 3 months,"), "Plan step must be one of"),
        (PLANNED_ROW.replace("2027-09-02", "June"), "Plan due date must be a whole date"),
    ],
)
def test_a_bad_plan_in_a_worklist_hides_no_result(rows, cause):
    last = scored(HEAD + rows)[-1]
    assert (last["plan_stands"], last["participant_action"], last["error"]) == ("", "refer", "")
    assert f"The plan is not used. {cause}" in last["cautions"]


def test_a_worklists_plan_lapses_on_a_correction_in_the_calculator(client):
    sent = {"header": HEAD.strip().split(","), "rows": [DISCHARGED.strip().split(",")], "numbers": [2]}
    form = sent_by(client.post("/worklist/open", json=sent))
    pages = [client.post("/live", data=form | {"nodules.0.scans.0.volume_mm3": volume}) for volume in ("21", "900")]
    assert ["has lapsed" in page.text for page in pages] == [False, True]


def test_a_plan_agreed_from_the_list_goes_on_the_latest_row_and_keeps_the_earlier():
    text = HEAD + PLANNED_ROW + "A,1,2026-06-02,solid,610,,,\n"
    kept = corrected(text, lambda draft: None)
    assert [line.rpartition(",")[0] for line in kept.splitlines()] == text.splitlines()  # it gains only its basis
    assert (corrected(kept, lambda draft: None), scored(kept)[-1]["plan_stands"]) == (kept, "no")
    again = {"plan_step": "biopsy", "plan_due": "2 Sep 2027", "plan_reason": "", "plan_basis": ""}
    changed = corrected(text, lambda draft: draft.texts.update(again))
    assert changed.splitlines()[1] == PLANNED_ROW.strip() + ","
    assert scored(changed)[-1]["plan_stands"] == "yes"


def test_without_scripts_a_plan_can_be_changed_agreed_and_withdrawn(client):
    def press(page, action, **typed):
        return client.post("/", data=sent_by(page) | typed | {"action": action})

    opened = press(client.post("/", data=as_form(one(solid(600)))), "change_plan")
    assert 'id="report"' not in opened.text
    due = date.today() + timedelta(days=90)
    refused = press(opened, "agree_plan", proposed_step="ct", proposed_due=str(due))
    assert "less urgent" in note(refused, "proposed_reason")
    done = press(refused, "agree_plan", proposed_reason="Frail")
    assert (
        client.post("/save", data=sent_by(done)).json()["plan"].items() >= {"due": str(due), "reason": "Frail"}.items()
    )
    assert "plan" not in client.post("/save", data=sent_by(press(done, "withdraw_plan"))).json()
