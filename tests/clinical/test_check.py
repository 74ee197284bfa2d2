from datetime import date

import pytest

from app.clinical.check import pack_years, run_check
from app.clinical.participant import EXCLUSIONS, SYMPTOMS, Participant
from app.examples.checks import eligible
from tests.cases import refusals

TODAY = date(2026, 12, 1)


def check(**answers):
    return run_check(Participant(**eligible(**answers)["participant"]), TODAY)


@pytest.mark.parametrize(
    ("answers", "outcome"),
    [
        ({}, "book"),
        ({"haemoptysis": True, "symptoms": ["cough"], "exclusions": ["palliative_care"]}, "urgent_referral"),
        ({"haemoptysis": True, "symptoms": None, "age": None}, "urgent_referral"),
        ({"haemoptysis": True, "last_chest_ct": date(2026, 6, 1)}, "urgent_referral"),
        *(({"symptoms": [symptom], "exclusions": ["palliative_care"]}, "symptoms") for symptom in SYMPTOMS),
        *(({"exclusions": [one], "last_chest_ct": date(2026, 6, 1)}, "review") for one in EXCLUSIONS),
        ({"exclusions": ["A site's own"], "age": 80}, "review"),
        ({"weight_kg": 199.9}, "book"),
        ({"weight_kg": 200}, "book"),
        ({"weight_kg": 200.1, "exclusions": None}, "review"),
        ({"last_chest_ct": date(2025, 11, 30)}, "book"),
        ({"last_chest_ct": date(2025, 12, 1)}, "book"),
        ({"last_chest_ct": date(2025, 12, 2)}, "wait"),
        ({"last_chest_ct": date(2026, 6, 1), "age": 80}, "not_eligible"),
        ({"last_chest_ct": date(2026, 6, 1), "haemoptysis": None}, "needs_input"),
        *(({name: None}, "needs_input") for name in ("haemoptysis", "symptoms", "exclusions", "age")),
        ({"age": 80, "exclusions": None}, "not_eligible"),
        ({"age": 80, "symptoms": None}, "needs_input"),
    ],
)
def test_the_first_rule_to_match_is_the_outcome(answers, outcome):
    assert check(**answers | {"asbestos": True}).outcome == outcome


def test_a_ct_waits_until_12_months_after_the_last():
    assert (check(last_chest_ct=date(2026, 3, 31)).not_before, check().not_before) == (date(2027, 3, 31), None)


@pytest.mark.parametrize(("a_day", "years", "packs"), [(20, 40, 40), (15, 30, 22.5), (None, 30, None), (None, 0, 0)])
def test_pack_years(a_day, years, packs):
    assert pack_years(Participant(cigarettes_per_day=a_day, smoking_years=years)) == packs


@pytest.mark.parametrize("symptoms", ["cough", [1], ["a; b"], [""], ["x" * 201], ["cough"] * 31])
def test_a_bad_list_is_refused_by_name(symptoms):
    assert all("Other symptoms must be a list" in one.message for one in refusals(eligible(symptoms=symptoms)).values())
    assert refusals(eligible(symptoms=symptoms))


def test_the_api_keeps_eligibility_apart_from_the_outcome(client):
    body = client.post("/api/v1/eligibility", json=eligible(haemoptysis=True)).json()
    assert (body["eligible"], body["check"]["outcome"], body["check"]["pack_years"]) == ("yes", "urgent_referral", 40)
    assert "Do not wait for screening" in body["cautions"][0]["message"]
