import gzip
import json
import random
import re
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.clinical.case import INPUTS
from app.entry.case_file import write_case
from app.examples.cases import case, nodule, part_solid, solid
from app.reporting.methods import SECTIONS
from app.reporting.templates import ROOT
from tests.cases import MAN, as_saved
from tests.second_implementation.random_cases import random_case
from tests.web.pages import as_form, note, sent_by, value, words

UNTICKED = r'("(?:pleural|suspicious|resolved|previous_lung_cancer)": )false'  # which is the same as absent
VOLUME = "nodules.0.scans.0.volume_mm3"
FORM = as_form(case(nodule(solid(120, "2026-01-05"), lobe="RUL"), person=MAN))


def test_an_untouched_form_has_no_answers_and_no_result(client):
    page = client.get("/")
    assert 'id="follow-up"' not in page.text
    assert set(re.findall(r'type="text"[^>]* value="([^"]*)"', page.text)) == {""}
    assert set(re.findall(r'value="([^"]*)" checked', page.text)) == set()


def test_page_and_api_give_the_same_numbers(client):
    rng, compared = random.Random(3), 0
    for values in (random_case(rng) for _ in range(150)):
        body, page = client.post("/api/v1/assess", json=values).json(), client.post("/live", data=as_form(values))
        if (deciding := body["recommendation"]["deciding_nodule"]) is not None:
            for name, headline in re.findall(r'<h3>(\w+)</h3>\s*<p><span class="value">([^<]*)', page.text):
                risk, shown = body["nodules"][deciding]["risks"][name.lower()], re.findall(r"([\d.]+)%", headline)
                ends = [float(shown[0]), float(shown[-1])]
                assert ends == pytest.approx([100 * risk["low"], 100 * risk["high"]], abs=0.1)
                compared += 1
    assert compared > 60


@pytest.mark.parametrize(
    ("name", "text", "question"),
    [
        ("volume_mm3", "2.5", "Volume needs its unit: type 2.5 mm3 or 2.5 ml."),
        ("volume_mm3", "14.9", "Volume needs its unit: type 14.9 mm3 or 14.9 ml."),
        ("long_axis_mm", "3", "Long axis needs its unit: type 3 mm or 3 cm."),
        *(("volume_mm3", text, None) for text in ("15", "2.5 ml", "2.5mm3", "2.5 mm³")),
        *(("long_axis_mm", text, None) for text in ("3.1", "2.5 cm", "2.5 mm")),
    ],
)
def test_a_small_size_with_no_unit_is_asked_about_before_any_answer(client, name, text, question):
    field = f"nodules.0.scans.0.{name}"
    page = client.post("/", data={"nodules.0.scans.0.type": "solid", field: text})
    assert ('id="follow-up"' in page.text) == (question is None)
    assert question is None or note(page, field) == question


@pytest.mark.parametrize(("second", "answered"), [("4/1/2026", False), ("6/1/2026", True)])
def test_a_ct_dated_before_the_one_to_its_left_is_asked_about(client, second, answered):
    form = as_form(case(nodule(solid(100, "2026-01-05"), solid(250, "2026-04-05"))))
    page = client.post("/", data=form | {"cts.1.date": second})
    assert ('id="follow-up"' in page.text, "Check the year" in note(page, "cts.1.date")) == (answered, not answered)


def test_putting_the_cts_in_order_moves_each_ones_sizes_type_and_limitation(client):
    form = {"cts.0.date": "5/4/26", "cts.0.ct_limitation": "infection", "cts.1.date": "5/1/26", VOLUME: "250"}
    form |= {"nodules.0.scans.0.type": "solid", "nodules.0.type": "non_solid", "nodules.0.scans.1.long_axis_mm": "6"}
    form |= {"nodules.0.scans.0.long_axis_mm": "8"}
    page = client.post("/", data=form | {"action": "sort_cts"})
    assert all(part in words(page) for part in ("it has become solid in 90 days", "Infection means"))


def test_with_several_cts_even_a_clear_one_needs_its_date(client):
    form = {"cts.0.date": "", "cts.0.clear": "yes", "cts.1.date": "1/12/26", "nodules.0.type": "solid"}
    page = client.post("/", data=form | {"nodules.0.scans.1.volume_mm3": "40"})
    assert ("is needed" in note(page, "cts.0.date"), 'id="follow-up"' in page.text) == (True, False)


@pytest.mark.parametrize(("action", "days"), [("sort_cts", [["2026-01-01"]]), ("remove_ct:1", [])])
def test_a_finding_with_no_size_stays_with_its_ct(client, action, days):
    form = {"cts.0.date": "1/6/26", "cts.1.date": "1/1/26", "nodules.0.atypical": "cyst", "action": action}
    saved = client.post("/save", data=sent_by(client.post("/", data=form))).json()
    assert [[scan["date"] for scan in one["scans"]] for one in saved["nodules"]] == days


def test_a_new_ct_does_not_inherit_the_last_ones_count_or_limitation(client):
    form = {"cts.0.date": "5/1/26", "cts.0.nodule_count": "0", "cts.0.ct_limitation": "infection", "action": "add_ct"}
    page = client.post("/", data=form)
    assert (value(page, "cts.1.nodule_count"), 'value="infection" checked' in page.text) == ("", False)
    assert 'id="follow-up"' not in page.text


@pytest.mark.parametrize(
    ("text", "axes"),
    [
        ("7 x 6", (7, 6)),
        ("6X7.5", (7.5, 6)),
        ("1.2 × 0.9 cm", (12, 9)),
        ("3 x 2 mm", (3, 2)),
        ("3 x 2", None),
        ("7 x", None),
    ],
)
def test_both_axes_can_be_typed_in_one_field(client, text, axes):
    saved = client.post("/save", data={"nodules.0.type": "non_solid", "nodules.0.scans.0.long_axis_mm": text})
    assert saved.status_code == (200 if axes else 422)
    scan = saved.json()["nodules"][0]["scans"][0] if axes else None
    assert (scan and (scan["long_axis_mm"], scan["short_axis_mm"])) == axes


def test_today_is_a_date_and_a_clear_ct_keeps_it(client):
    saved = client.post("/save", data={"cts.0.date": " Today", "cts.0.clear": "yes"}).json()
    assert (saved["ct_dates"], saved["nodule_count"]) == ([date.today().isoformat()], 0)


def test_any_case_comes_back_exactly_from_the_page_that_opened_it(client):
    rng = random.Random(12)
    for values in (random_case(rng) for _ in range(150)):
        values["plan"] = {"step": "biopsy", "due": "2026-12-20", "reason": "A <reason> & more"}
        for scan in (scan for one in values["nodules"] for scan in one["scans"] if rng.random() < 0.3):
            scan |= {"series": 0, "image": 112}
        saved = write_case(as_saved(json.loads(re.sub(UNTICKED, r"\1null", json.dumps(values)))))
        opened = client.post("/", files={"file": ("case.json", saved)})
        unfolded = client.post("/", data=sent_by(opened) | {"action": "fold"})
        assert [client.post("/save", data=sent_by(page)).content for page in (opened, unfolded)] == [saved, saved]


def test_two_small_sizes_confirm_each_other(client):
    form = {
        f"nodules.0.scans.0.{name}": text
        for name, text in (("type", "solid"), ("volume_mm3", "9"), ("long_axis_mm", "3"))
    }
    assert "No further action" in words(client.post("/live", data=form))


def test_bad_input_gets_a_message_beside_its_field_and_is_kept(client):
    page = client.post("/", data=FORM | {VOLUME: "0.52", "participant.fev1_l": "4", "participant.age": "sixty"})
    assert page.status_code == 422
    assert "in ml" in note(page, VOLUME)
    assert "swapped" in note(page, "participant.fev1_l")
    assert (value(page, VOLUME), value(page, "participant.age")) == ("0.52", "sixty")
    assert 'id="follow-up"' not in page.text


def test_a_blank_solid_part_is_asked_for_calmly(client):
    page = client.post("/", data=as_form(case(nodule(part_solid(9)))))
    assert "needed" in note(page, "nodules.0.scans.0.solid_volume_mm3")
    assert "note error" not in page.text
    assert 'id="follow-up"' not in page.text


def test_the_form_echoes_how_it_read_the_text(client):
    page = client.post("/", data=FORM | {VOLUME: "0.52 ml", "cts.0.date": "5/1/26", "participant.fev1_l": "2.1"})
    assert note(page, VOLUME) == "Read as 520 mm³. Sphere of 10.0 mm"
    assert note(page, "cts.0.date") == "5 January 2026"
    assert "FEV1/FVC 0.60, below 0.70" in words(page)


def test_an_overdue_ct_says_so(client):
    assert "Overdue by" in words(client.post("/live", data=FORM))


def test_a_range_over_20_points_names_the_missing_answers_instead(client):
    page = client.post("/live", data=as_form(case(nodule(solid(120)), person={"age": 65, "smoking_years": 40})))
    assert 'class="no-value">Needs FVC, family history, bronchitis' in page.text


def test_none_of_these_keeps_an_answer_already_given(client):
    page = client.post("/", data={"participant.asbestos": "yes", "action": "none_of_these"})
    checked = dict(re.findall(r'name="participant.(\w+)" value="(\w+)" checked', page.text))
    assert checked == dict.fromkeys(("asthma", "bronchitis", "previous_cancer"), "no") | {
        "asbestos": "yes",
        "family_history": "none",
    }


def test_removing_a_ct_or_a_nodule_keeps_the_rest(client):
    form = as_form(case(nodule(solid(60, 0), solid(70, 91)), nodule(solid(80, 91))))
    assert value(client.post("/", data=form | {"action": "remove_ct:0"}), VOLUME) == "70"
    assert value(client.post("/", data=form | {"action": "remove_nodule:0"}), "nodules.0.scans.1.volume_mm3") == "80"


def test_a_new_follow_up_scan_gives_no_result_until_it_is_measured(client):
    page = client.post("/", data=sent_by(client.post("/", data=FORM)) | {"action": "add_ct"})
    assert "needed" in note(page, "nodules.0.scans.1.volume_mm3")
    assert 'id="follow-up"' not in page.text


def test_markup_stays_text(client):
    page = client.post("/", data=FORM | {"reference": '"><img src=x>', "nodules.0.label": "<b>A</b>"})
    assert "<img src=x" not in page.text
    assert "<b>A" not in page.text
    assert value(page, "reference") == '"><img src=x>'


PREFIXES = [
    "",
    "proposed_",
    "participant.",
    "cts.0.",
    "cts.1.",
    "nodules.0.",
    "nodules.1.",
    "nodules.0.scans.0.",
    "nodules.0.scans.1.",
]
ACTIONS = [
    "",
    "add_ct",
    "add_nodule",
    "remove_ct:0",
    "remove_ct:9",
    "remove_nodule:x",
    *(
        "sort_cts",
        "correct_type:0",
        "type_changed:1",
        "fold",
        "undo",
        "accept_plan",
        "agree_plan",
        "change_plan",
        "withdraw_plan",
    ),
]


@given(
    st.dictionaries(
        st.builds(
            str.__add__,
            st.sampled_from(PREFIXES),
            st.sampled_from([*INPUTS, "scans", "x", "step", "due", "planning", "seen", "unmeasured"]),
        ),
        st.text(max_size=50)
        | st.sampled_from(["yes", "0", "1", "9", "150", "1e6", "solid", "part_solid", "1/1/26", "ct", "9 x 8"]),
    ),
    st.sampled_from(ACTIONS),
)
def test_no_form_gives_a_500(client, changes, action):
    assert client.post("/", data=FORM | changes | {"action": action}).status_code in (200, 422)


@pytest.mark.parametrize("path", ["/", "/clinic", "/worklist", "/audit", "/methods", "/help", "/docs"])
def test_no_page_has_an_inline_script(client, path):
    page = client.get(path)
    assert [tag for tag in re.findall(r"<script[^>]*>", page.text) if " src=" not in tag] == []
    assert re.findall(r"<[^>]*\s(?:on\w+|hx-on\S*)=|javascript:", page.text) == []
    assert "script-src 'self';" in page.headers["content-security-policy"]


def test_first_load_is_within_40_kb(client):
    page = client.get("/")
    modules = {f"static/workspace/{path.name}" for path in (ROOT / "static/workspace").iterdir()}
    assets = [client.get(f"/{path}") for path in modules.union(re.findall(r'"(static/[^"]+)"', page.text))]
    assert all(asset.status_code == 200 for asset in assets)
    assert sum(len(gzip.compress(response.content, 5)) for response in (page, *assets)) <= 40_000


def test_the_stylesheet_is_not_sent_again_while_it_is_unchanged(client):
    etag = client.get("/static/all.css").headers["etag"]
    replies = [client.get("/static/all.css", headers={"if-none-match": known}) for known in (etag, '"older"')]
    assert [reply.status_code for reply in replies] == [304, 200]


def test_the_methods_page_shows_every_rule_with_its_standing(client):
    page = words(client.get("/methods"))
    assert "Bronchitis 1.7616 5.822 3.894 to 8.704" in page
    assert "50 to 500 mm³: category 3" in page
    assert "The lingula counts as upper lobe. Our reading" in page
    assert "Herder is above 70%" in page
    assert "a VDT of up to 600 days" in page
    for section in SECTIONS:
        assert all(rule.statement in page for rule in section.rules)
        assert all(row.when in page for row in (*section.rows, *section.remarks))
