"""Whatever the case, plan or check, a letter says what the clinicians see, and is plain and safe."""

import random
import re
from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.clinical.participant import EXCLUSIONS, SYMPTOMS
from app.clinical.plan import CLOSING, STEPS
from app.entry.cases import case_from_values
from app.examples.cases import TODAY, case, gone, hers, nodule, one, smooth, solid
from app.examples.checks import eligible
from app.reporting.check import summarise_check
from app.reporting.letters.after_check import letter_after_check
from app.reporting.letters.after_scan import letter_after_scan
from app.reporting.letters.to_gp import gp_letter_after_check, gp_letter_after_scan
from tests.cases import SITE, answer, summary_of
from tests.second_implementation.random_cases import random_case
from tests.web.pages import as_form, letter_words, words
from tests.worklist.sheets import listed, scored

# How a reader would know each step.
SAYS = {
    "ct": "another CT scan",
    "mdt": "team of lung experts|look at your scan again",
    "pet_ct": "PET-CT",
    "biopsy": "biopsy",
    "clinic": "lung doctor in clinic",
    "treatment": "about treatment",
    "screening": "do not plan another scan.*next lung check is due",
    "discharge": "do not plan another scan",
    "cancer_service": "team that is treating you",
    "declined": "do not want more checks",
    "moved": "You have moved",
    "review": "look at your scan again",
}
REASSURES = "not cancer|do not plan|not see any|has gone|in every 100|not offering"
WAITS = "lung check again|next lung check|it will be from|offer you a lung scan"


def text_of(letter):
    return " ".join([f"{letter.headline}.", *letter.next_steps, *letter.findings, letter.reassurance, *letter.chances])


def dates_in(text):
    return set(re.findall(r"\d+ [A-Z][a-z]+ \d{4}", text))


def spelt(day):
    return f"{day.day} {day:%B %Y}"


def reading_grade(text):
    """Flesch-Kincaid. Grade 6 is age 11."""
    tokens = re.findall(r"[A-Za-z]+", text)
    syllables = sum(max(1, len(re.findall(r"[aeiouy]+", token.lower().removesuffix("e")))) for token in tokens)
    return 0.39 * len(tokens) / len(re.findall(r"[.?:]", text)) + 11.8 * syllables / len(tokens) - 15.59


def test_no_letter_after_a_scan_differs_from_the_plan_or_recommendation_or_reassures_beside_a_doubt():
    rng, seen = random.Random(13), set()
    for values in (random_case(rng) for _ in range(2500)):
        step = rng.choice([step for step in STEPS if step != "died"]) if rng.random() < 0.4 else None
        due = None if step in CLOSING else TODAY + timedelta(days=rng.randint(1, 400))
        values["plan"] = step and {"step": step, "due": due and str(due), "reason": "Because"}
        values["participant"] = (values.get("participant") or {}) | {"haemoptysis": rng.random() < 0.15}
        summary, body = summary_of(values), answer(values)
        text, to_gp = text_of(letter_after_scan(summary, SITE, with_probability=True)), gp_letter_after_scan(summary)
        recommended, doubts = (
            body["recommendation"],
            [one for one in body["notices"] if one["code"] not in ("recommendation_differs", "plan")],
        )
        if not step:
            due = recommended["next_ct_due"]
            step = {"ct": "ct", "none": "review" if doubts else "discharge"}.get(recommended["action"], "review")
            step = "review" if step == "discharge" and any(one.get("suspicious") for one in values["nodules"]) else step
        seen.add(step)
        assert dates_in(text) <= ({spelt(due)} if due else set())
        assert dates_in(to_gp.headline) <= {spelt(day) for day in (due, recommended["at_least_due"]) if day}
        assert "UKLS" not in text and not re.search(r"UKLS [<\d]", str(to_gp))
        if values["participant"]["haemoptysis"]:
            assert text.startswith("You need to see a doctor urgently")
            assert not re.search(f"{REASSURES}|{WAITS}", text)
            assert all("rgent suspected-cancer referral" in part for part in (to_gp.headline, to_gp.asked_of_gp))
            continue
        assert re.search(SAYS[step], text)
        assert step != "ct" or not due or spelt(due) in text
        assert "not cancer" not in text or (step in ("discharge", "screening") and not doubts)
        assert step != "review" or not re.search(REASSURES, text)
        assert reading_grade(text) <= 6
    assert seen == SAYS.keys()


@given(
    st.fixed_dictionaries(
        {
            "age": st.sampled_from([None, 54, 66, 80]),
            "smoking_years": st.sampled_from([None, 0, 5, 40]),
            "haemoptysis": st.sampled_from([None, False, False, True]),
            "symptoms": st.none() | st.just([]) | st.lists(st.sampled_from([*SYMPTOMS]), max_size=2),
            "exclusions": st.none() | st.just([]) | st.lists(st.sampled_from([*EXCLUSIONS]), max_size=2),
            "last_chest_ct": st.sampled_from([None, "2026-06-01", "2020-01-01"]),
        }
    )
)
def test_someone_coughing_up_blood_is_never_told_to_wait_for_screening(answers):
    summary = summarise_check(case_from_values(eligible(**answers), SITE), TODAY)
    told = text_of(letter_after_check(summary, SITE)) if summary.is_settled else ""
    if answers["haemoptysis"]:
        assert told.startswith("You need to see a doctor urgently")
        assert all("rgent suspected-cancer" in text for text in (summary.note, gp_letter_after_check(summary).headline))
    if answers["haemoptysis"] is not False or answers["symptoms"] != []:
        assert not re.search(f"{REASSURES}|{WAITS}", told)
    assert not told or reading_grade(told) <= 6


@pytest.mark.parametrize(
    ("values", "said"),
    [
        pytest.param(one(solid(40, "2026-11-02"), new=True), "around 2 February 2027", id="BTS is earlier than UKLS"),
        pytest.param(one(solid(90, 0), gone(91)), "What we saw before has gone", id="resolved"),
        pytest.param(hers(smooth(solid(90, 0), gone(91)), nodule_count=1), SAYS["review"], id="resolved, but counted"),
        pytest.param(case(nodule(solid(10, mm=3))), SAYS["review"], id="previous cancer is unanswered"),
        pytest.param(one(solid(90, 0), gone(91), suspicious=True), SAYS["review"], id="resolved, but suspicious"),
    ],
)
def test_these_cases_get_their_letter(values, said):
    assert said in text_of(letter_after_scan(summary_of(values), SITE))


def test_other_symptoms_follow_the_case_past_a_clear_scan():
    values = hers(nodule_count=0, ct_dates=["2026-11-02"], person={"symptoms": ["cough", "weight_loss"]})
    assert "cough and weight loss" in answer(values)["report_text"]
    assert SAYS["review"] in text_of(letter_after_scan(summary_of(values), SITE))
    to_gp = gp_letter_after_scan(summary_of(values | {"plan": {"step": "discharge"}}))
    assert (to_gp.subject, to_gp.asked_of_gp) == ("Chest CT of 2 November 2026", "Please assess their symptoms.")


def test_coughing_up_blood_is_in_every_clinicians_output(client):
    values, sheet = one(solid(10, mm=3), person={"haemoptysis": True}), "type,volume_mm3,haemoptysis\nsolid,60,yes\n"
    form, body, whole = as_form(values), answer(values), listed(sheet)
    sent = {"header": whole["header"], "rows": whole["cases"][0]["rows"], "numbers": [2]}
    pages = [client.post(path, data=form) for path in ("/live", "/print")]
    pages += [
        client.post("/live", data={"participant.haemoptysis": "yes"} | more) for more in ({}, {"participant.age": "x"})
    ]
    pages.append(client.post("/worklist/case", json=sent))
    texts = [*map(words, pages), letter_words(client.post("/print", data=form | {"printout": "letters"}), "gp")]
    texts += [
        body["report_text"],
        body["full_report_text"],
        str(body["notices"]),
        scored(sheet)[0]["participant_reason"],
    ]
    assert all("Coughing up blood: needs an urgent suspected-cancer referral" in text for text in texts)
    assert "Coughing up blood" in whole["cases"][0]["marks"]
