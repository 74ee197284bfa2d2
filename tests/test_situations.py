import pytest

from app.examples import SITUATIONS
from app.reporting.methods import SECTIONS
from tests.cases import answer, summary_of
from tests.second_implementation.rules import assess
from tests.test_second_implementation import compare

EVERY = [
    pytest.param(anchor, code, situation, id=f"{anchor}: {code}: {situation.name}")
    for anchor, by_code in SITUATIONS.items()
    for code, situations in by_code.items()
    for situation in situations
]


@pytest.mark.parametrize(("anchor", "code", "situation"), EVERY)
def test_each_named_situation_gets_its_answer(anchor, code, situation):
    body = answer(situation.values)
    assert situation.read(summary_of(situation.values)) == situation.answer
    if anchor != "plan":  # the second implementation has no plans
        compare(body, assess(situation.values), situation.values)
    [section] = [section for section in SECTIONS if section.anchor == anchor]
    if anchor in body["pathways"] and code in [row.code for row in (*section.rows, *section.case_rows)]:
        assert body["pathways"][anchor]["rule"] == code


@pytest.mark.parametrize("section", SECTIONS, ids=lambda section: section.anchor)
def test_every_rule_has_a_named_situation(section):
    codes = [one.code for one in (*section.rows, *section.case_rows, *section.rules, *section.remarks)]
    codes += [f"bands:{scale.code}" for scale in section.scales]
    assert sorted(codes) == sorted(SITUATIONS[section.anchor])
