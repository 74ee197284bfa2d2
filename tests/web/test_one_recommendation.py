"""Every output states the same recommendation. Each is read here as its reader would read it."""

import html
import random
import re
from datetime import datetime

import pytest

from app.examples.cases import gone, ground_glass, hers, one, smooth, solid
from app.reporting.plain_text import ascii_only
from tests.cases import summary_of
from tests.second_implementation.random_cases import random_case
from tests.web.pages import UNITS, as_form, letter_words
from tests.worklist.sheets import as_rows, dicts_as_csv, listed, scored

HEADLINES = {
    "Needs |.* at the latest|.*, at least": "needs_input",
    "Refer ": "refer",
    "Discuss ": "discuss",
    "CT ": "ct",
    "No further action|Discharge|Return to routine screening": "none",
}
LETTERS = {
    "Your care team needs to look": {"refer", "discuss", "needs_input", "none"},
    "You need another CT scan": {"ct"},
    "We do not plan another scan": {"none"},
}
CALCIFIED = {"benign_feature": "calcification"}


def meaning(text, meanings):
    return next(meant for pattern, meant in meanings.items() if re.match(pattern, text))


def day_in(text):
    found = re.search(r"\d+ [A-Z][a-z]+ \d{4}", text)
    return str(datetime.strptime(found[0], "%d %B %Y").date()) if found else None


def read_words(headline, reason):
    named = re.search(r"Nodule (\d+)(?: \(.*?\))? decides", reason)
    return meaning(headline, HEADLINES), day_in(headline), int(named[1]) - 1 if named else None


def read_card(page):
    card = re.search(r'action-(\w+)" id="follow-up".*?"value">(.*?)<.*?"why">(.*?)</p', page.text, re.S)
    stated = read_words(html.unescape(card[2]), card[3])
    assert card[1] == stated[0]
    return stated


def read_report(text):
    line = re.search(r"^Recommendation: (.*?) \((.*)", text, re.M)
    return read_words(line[1], line[2])


def read_api(result):
    return result["action"] or result["status"], result["next_ct_due"] or result["at_least_due"]


class Outputs:
    def __init__(self, client, values):
        form, sheet = as_form(values), dicts_as_csv(as_rows(values, "A"))
        self.api = client.post("/api/v1/assess", json=values).json()
        self.page, self.summary = (
            client.post("/live", data=form | {"open": "working"}),
            client.post("/print", data=form),
        )
        self.letter = letter_words(client.post("/print", data=form | {"printout": "letters"})).split("next ", 1)[1]
        units = {name: f"{name}:{unit}" for name, unit in UNITS.items() if name in sheet.partition("\r")[0].split(",")}
        self.rows, whole = scored(sheet, columns=units), listed(sheet, columns=units)
        [self.line] = whole["cases"]
        sent = {"header": whole["header"], "rows": self.line["rows"], "numbers": self.line["numbers"]}
        self.meeting = client.post("/worklist/case", json=sent)

    def agreed(self):
        """The action, its date and the deciding nodule, once every output is seen to state them."""
        result = self.api["recommendation"]
        step, several = read_api(result), len(self.api["nodules"]) > 1
        named = read_report(self.api["full_report_text"])[2]
        for stated in (
            read_report(self.api["full_report_text"]),
            *map(read_card, (self.page, self.summary, self.meeting)),
        ):
            assert stated == (*step, named)
        assert read_report(self.api["report_text"])[:2] == step
        assert read_words(self.line["headline"], "")[:2] == step
        assert {(row["participant_action"], row["participant_next_ct_due"] or None) for row in self.rows} == {step}
        marked = [int(row["nodule_id"]) - 1 for row in self.rows if row["deciding_nodule"]]
        if named is not None:
            assert marked == [named]
        if result["deciding_nodule"] is not None:
            assert marked == [result["deciding_nodule"]]
            assert named == result["deciding_nodule"] or not several or result["rule"] == "ct_limitation"
        assert step[0] in meaning(self.letter, LETTERS)
        assert day_in(self.letter.partition("If you have not heard")[0]) == (step[1] if step[0] == "ct" else None)
        return *step, result["deciding_nodule"]


@pytest.mark.parametrize(
    ("values", "action", "due", "deciding"),
    [
        (one(solid(420, 0, 13), spiculated=True), "refer", None, 0),
        (one(solid(320, 0, 9), pet_uptake="intense"), "refer", None, 0),
        (hers(smooth(solid(20, 0), solid(20, 91)), smooth(solid(320, 91, 9))), "refer", None, 1),
        (one(solid(12, 0, 12)), "discuss", None, 0),
        (one(ground_glass(4, 0), solid(12, 365)), "discuss", None, 0),
        (one(solid(100, 0), solid(130, 91), solid(132, 243)), "discuss", None, 0),
        (hers(smooth(solid(), **CALCIFIED), nodule_count=4), "needs_input", None, None),
        (one(solid(100, 0), solid(130, 730), **CALCIFIED), "none", None, 0),
        (hers(smooth(solid(60, 0)), setting="incidental"), "none", None, 0),
        (one(solid(600, 0, 11), solid(600, 730, 11)), "none", None, 0),
        (hers(smooth(solid(600, 0)), smooth(solid(mm=42, day=0))), "refer", None, 1),
        (hers(smooth(solid(90, 0), gone(365)), smooth(solid(90, 0), solid(90, 365))), "none", None, 1),
        (one(solid(40, 0), new=True), "ct", "2021-04-05", 0),
        (one(solid(400, 0)), "needs_input", "2021-04-05", None),
    ],
)
def test_these_cases_get_their_answer_in_every_output(client, values, action, due, deciding):
    assert Outputs(client, values).agreed() == (action, due, deciding)


def test_every_output_states_the_same_action_date_and_deciding_nodule_and_loses_no_nodule(client):
    rng, actions = random.Random(6), set()
    for values in (random_case(rng) for _ in range(250)):
        if not values["nodules"] and values.get("nodule_count") is None:
            continue
        outputs, summary = Outputs(client, values), summary_of(values)
        actions.add(outputs.agreed()[0])
        report = outputs.api["full_report_text"]
        pages = [
            re.sub(r"<pre.*?</pre>", "", page.text, flags=re.S)
            for page in (outputs.page, outputs.summary, outputs.meeting)
        ]
        pages = [html.unescape(re.sub(r'aria-label="[^"]*"', "", page)) for page in pages]
        latest = sorted((row for row in outputs.rows if row["nodule_action"]), key=lambda row: int(row["nodule_id"]))
        for line, body, row in zip(summary.nodules, outputs.api["nodules"], latest, strict=True):
            assert bool(line.growth) == (
                len(line.facts.scans) > 1 and (not line.facts.resolved or bool(line.facts.nodule.atypical))
            )
            assert (row["nodule_action"], row["nodule_next_ct_due"] or None) == read_api(body["recommendation"])
            assert row["nodule_growth"] == ascii_only(line.growth)
            for part in (line.description, line.growth, line.recommendation.headline, line.recommendation.remarks):
                assert ascii_only(part) in report
                assert all(part in page for page in pages)
        if others := outputs.api["not_assessed"]:
            said = re.compile(rf"\b{others} (other )?nodules? (was|were) not assessed")
            assert all(
                map(said.search, (report, outputs.api["report_text"], *pages, outputs.rows[0]["participant_reason"]))
            )
    assert actions == {"refer", "needs_input", "discuss", "ct", "none"}
