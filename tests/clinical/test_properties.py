import copy
import random

import pytest

from tests.cases import MAN, answer
from tests.second_implementation.random_cases import random_case

YES_NO = (True, False)
ANSWERS = {
    **dict.fromkeys(("asthma", "bronchitis", "asbestos", "previous_cancer", "emphysema_on_ct"), YES_NO),
    "sex": ("female", "male"),
    "family_history": ("none", "early", "late"),
    "fvc_l": (1.7, 3.2, 5.3),
    "lobe": ("RUL", "RML", "RLL", "LUL", "lingula", "LLL"),
    "spiculated": YES_NO,
}


@pytest.fixture
def rng():
    return random.Random(2)


def cases(rng):
    return [random_case(rng) for _ in range(400)]


def completed(values, rng):
    values = copy.deepcopy(values)
    person = values["participant"] = (values.get("participant") or {}) | {"fev1_l": None}
    if person.get("family_history") == "onset_unknown":
        person["family_history"] = rng.choice(("early", "late"))
    for name, options in ANSWERS.items():
        for holder in values["nodules"] if name in ("lobe", "spiculated") else [person]:
            # A lymph node is smooth by definition, so its spiculation is not open.
            if holder.get(name) is None and holder.get("benign_feature") != "lymph_node":
                holder[name] = rng.choice(options)
    return values


def test_a_range_contains_every_completion_of_the_unknown_answers(rng):
    ranges = 0
    for values in cases(rng):
        before = answer(values)["nodules"]
        for _ in range(4):
            for unknown, known in zip(before, answer(completed(values, rng))["nodules"], strict=True):
                for model, risk in unknown["risks"].items():
                    if risk["status"] == "ok":
                        ranges += risk["probability"] is None
                        assert risk["low"] - 1e-12 <= known["risks"][model]["low"]
                        assert known["risks"][model]["high"] <= risk["high"] + 1e-12
    assert ranges > 300


def test_history_never_changes_the_ukls_action(rng):
    worst = MAN | {"sex": "female", "bronchitis": True, "family_history": "early", "fvc_l": 1, "previous_cancer": True}
    for values in cases(rng):
        results = [answer(values | {"participant": person}) for person in ({}, MAN, worst)]
        assert results[0]["pathways"]["ukls"] == results[1]["pathways"]["ukls"] == results[2]["pathways"]["ukls"]


def test_the_order_of_scans_changes_nothing(rng):
    def without_paths(result):
        if isinstance(result, dict):
            return {key: without_paths(value) for key, value in result.items() if key != "needs"}
        return list(map(without_paths, result)) if isinstance(result, list) else result

    for values in cases(rng):
        before = answer(values)
        for one in values["nodules"]:
            one["scans"].reverse()
        assert without_paths(answer(values)) == without_paths(before)
