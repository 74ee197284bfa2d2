import html
import re
from datetime import date, timedelta

import pytest

from app import __version__
from app.examples.cases import case, gone, ground_glass, nodule, solid
from tests.cases import MAN, WOMAN
from tests.entry.test_case_file import VERSION_1
from tests.web.pages import as_form, letter_words, note, value

SMOOTH = {"lobe": "RUL", "spiculated": False}
REFERRAL = case(nodule(solid(320, 0, 9), solid(410, 91, 9), **SMOOTH), nodule(ground_glass(7, 91)), person=WOMAN)
LAST_WEEK = (date.today() - timedelta(days=7)).isoformat()


def report(client, values, key="full_report_text"):
    return client.post("/api/v1/assess", json=values).json()[key]


def letter(client, values, **options):
    return letter_words(client.post("/print", data=as_form(values) | {"printout": "letters", **options}))


def test_the_page_copies_the_text_that_the_api_returns(client):
    page = client.post("/", data=as_form(REFERRAL) | {"open": "full"})
    shown = dict(re.findall(r'<pre id="([\w-]+)">(.*?)</pre>', html.unescape(page.text), re.S))
    assert shown == {"report": report(client, REFERRAL, "report_text"), "full-report": report(client, REFERRAL)}


def test_report_text_is_plain_ascii_and_complete(client):
    text = report(client, REFERRAL | {"reference": "Zoë|^~\\&<b>"})
    assert re.fullmatch(r"[ -~\n]+", text)
    assert not set(text) & set("|^~\\&<>")
    for part in (
        *("Zoe", "Refer to the MDT", "UKLS category 3", "410 mm3", "up 28.1%", "VDT 255 days", "Nodule 2"),
        *(
            "CT due 6 July 2021",
            "Brock",
            "Unknown: ",
            f"Nodule Desk {__version__}",
            "A low UKLS probability does not change",
        ),
    ):
        assert part in text


@pytest.mark.parametrize(
    ("values", "said"),
    [
        (
            case(nodule(solid(mm=40))),
            "(UKLS and BTS). At this size it is a mass, not a nodule. BTS: At this size it is a mass, for the urgent",
        ),
        (
            case(nodule(ground_glass(7))),
            "BTS: With long axis 7 mm (5 mm or more), its BTS schedule is 3, 12, 24 and 48",
        ),
        (
            case(nodule(solid(mm=10, day=0), solid(mm=28, day=91), atypical="cyst")),
            "It was solid, 10 mm, on 5 January 2021.",
        ),
        (case(nodule(solid(200, 0), gone(91), suspicious=True)), "does not cover the nodes or other sign"),
        (case(nodule(solid(60)), setting="incidental"), "For comparison only, UKLS category 3."),
        (case(nodule(solid(900), id="2"), nodule(solid(20), id="1")), "Nodule 1 (ID 2) decides."),
        (case(nodule_count=0, ct_dates=["2026-01-05"]), "CT of 5 January 2026."),
        (
            case(nodule(ground_glass(12, 0), ground_glass(12, 365)), nodule(solid(100, 365), new=False)),
            "on biopsy. Nodule 1 decides. BTS needs to know whether Brock reaches 10%. Nodule 2 needs that CT whatever",
        ),
    ],
)
def test_the_report_leaves_out_nothing_that_its_reader_would_act_on(client, values, said):
    assert said in report(client, values)


def test_page_report_text_and_printouts_round_every_figure_alike(client):
    # By hand: Brock is 9.96%, volume is up 24.96%, VDT is 399.7 days and UKLS is 1.3%.
    scans = solid(100, 0, 9.518), solid(124.96, 365, 9.518), solid(124.96, 366, 9.518)
    person = WOMAN | {"fvc_l": 2.64}
    views = {}
    for name, values in {
        "brock": case(nodule(*scans, **SMOOTH), person=person),
        "vdt": case(nodule(solid(100, 0, 6), solid(200.1, 400, 7), **SMOOTH), person=person),
    }.items():
        form = as_form(values)
        page = re.sub(r"<pre.*?</pre>", "", client.post("/live", data=form | {"open": "working"}).text, flags=re.S)
        views[name] = [page, report(client, values), client.post("/print", data=form).text]
        for view in views[name][1:]:
            figures = re.findall(r"[\d.]+%|VDT [\d,.]+", view)
            assert figures
            assert all(figure in page for figure in figures)
    assert all("9.96%" in view and "1.3%" in view for view in views["brock"])
    assert all("24.96%" in view for view in views["brock"])
    assert all("VDT 399.7 days" in view for view in views["vdt"])


def test_the_participants_letter_leads_with_what_happens_next_and_has_no_probability(client):
    text = letter(client, case(nodule(solid(120, LAST_WEEK, 7), **SMOOTH), person=MAN))
    assert re.search(r"what happens next You need another CT scan, around \d+ \w+ \d{4}", text)
    assert "not cancer" not in text
    assert "%" not in text


@pytest.mark.parametrize(
    ("values", "lead"),
    [
        (REFERRAL, "look at your scan again"),
        (
            case(nodule(solid(400, LAST_WEEK, 9), **SMOOTH), person=WOMAN | {"emphysema_on_ct": True}),
            "look at your scan again",
        ),
        (case(nodule(solid(400, LAST_WEEK)), person=MAN), "look at your scan again"),
        (case(nodule(solid(10, mm=3)), person=MAN | {"previous_cancer": True}), "look at your scan again"),
        (case(nodule(solid(100, LAST_WEEK, 6), **SMOOTH), person=MAN, nodule_count=6), "and not the other 5"),
        (case(nodule(solid(100, LAST_WEEK, 6), **SMOOTH), person=MAN, ct_limitation="incomplete"), "another CT scan"),
        (case(nodule(ground_glass(28, LAST_WEEK), **SMOOTH), person=MAN | {"age": None}), "another CT scan"),
        (case(nodule(ground_glass(12, LAST_WEEK)), person=WOMAN), "another CT scan"),
        (case(nodule(solid(120, 0, 7), spiculated=True), person=MAN), "another CT scan now"),
    ],
)
def test_it_never_reassures_beside_a_referral_or_a_more_urgent_guideline(client, values, lead):
    text = letter(client, values, with_probability="on")
    assert lead in text
    assert "not cancer" not in text
    assert "do not plan" not in text
    assert "%" not in text


@pytest.mark.parametrize("values", [REFERRAL, case(nodule(solid(90, 0), gone(91))), case(nodule_count=0)])
def test_the_participants_letter_reads_at_about_age_11(client, values):
    text = letter(client, values)
    tokens = re.findall(r"[A-Za-z]+", text)
    syllables = sum(max(1, len(re.findall(r"[aeiouy]+", token.lower().removesuffix("e")))) for token in tokens)
    flesch_kincaid_grade = 0.39 * len(tokens) / len(re.findall(r"[.?:]", text)) + 11.8 * syllables / len(tokens) - 15.59
    assert flesch_kincaid_grade <= 6


def test_one_nodules_low_figure_never_passes_for_the_persons(client):
    values = case(nodule(solid(100, LAST_WEEK, 6), **SMOOTH), nodule(ground_glass(25, LAST_WEEK), **SMOOTH), person=MAN)
    text = letter(client, values, with_probability="on")
    assert [float(figure) > 20 for figure in re.findall(r"([\d.]+)%", text)] == [True]
    assert "not cancer" not in text


@pytest.mark.parametrize(
    ("changes", "told"),
    [
        ({}, ["The Brock tool gives 0.1%. That is less than 1 in every 100 people like you."]),
        ({"emphysema_on_ct": None}, []),
        ({"age": 80}, []),
    ],
)
def test_a_letter_never_has_the_ukls_probability_a_range_or_a_figure_from_outside_a_study(client, changes, told):
    heavy = WOMAN | {"smoking_years": 45, "fvc_l": 2.0, "bronchitis": True, "family_history": "early"} | changes
    values = case(nodule(solid(17, LAST_WEEK, 3.2), lobe="LLL", spiculated=False), person=heavy)
    assert re.findall(r"The \w+ tool.*?like you\.", letter(client, values, with_probability="on")) == told


def test_a_reference_cannot_escape_the_file_name(client):
    saved = client.post("/save", data={"reference": '../a"b; é', "participant.age": "66"})
    assert saved.headers["content-disposition"] == 'attachment; filename="nodule-case-a-b-e.json"'
    assert saved.json()["participant"] == {"age": 66}


def test_the_api_takes_a_saved_file_as_it_is(client):
    assert client.post("/api/v1/assess", content=VERSION_1).json()["guideline"] == "bts"
    assert client.post("/api/v1/eligibility", content=VERSION_1).json()["eligible"] == "yes"


@pytest.mark.parametrize("path", ["/", "/clinic"])
def test_a_bad_file_leaves_the_form_as_it_was(client, path):
    page = client.post(path, data={"participant.age": "71"}, files={"file": ("case.json", b'{"format_version": 9}')})
    assert (page.status_code, value(page, "participant.age")) == (422, "71")
    assert "newer Nodule Desk" in page.text


def test_the_clinic_never_drops_a_cases_nodules(client):
    assert "Open it in the calculator" in client.post("/clinic", files={"file": ("case.json", VERSION_1)}).text


@pytest.mark.parametrize(
    ("answers", "expected"),
    [
        ({"smoker": "current", "participant.smoking_years": "40"}, {"smoking_years": 40, "years_quit": 0}),
        ({"smoker": "current"}, {"years_quit": 0}),
        (
            {"smoker": "former", "participant.smoking_years": "30", "participant.years_quit": "0"},
            {"smoking_years": 30, "years_quit": 0.5},
        ),
        (
            {"smoker": "former", "started_at": "16", "participant.years_quit": "10"},
            {"smoking_years": 40, "years_quit": 10},
        ),
        # By hand: 70 g a week is 20 cigarettes a day, 2 pipes are 5, and one cigar of each size is 7.5.
        ({"cigarettes": "5", "loose_tobacco": "70 g"}, {"cigarettes_per_day": 25}),
        (
            {"pipes": "2", **dict.fromkeys(("small_cigars", "medium_cigars", "large_cigars"), "1")},
            {"cigarettes_per_day": 12.5},
        ),
        ({"smoker": "never", "cigarettes": "20", "participant.smoking_years": "9"}, {"smoking_years": 0}),
        ({"participant.last_chest_ct": "Mar 2026"}, {"last_chest_ct": "2026-03-31"}),
        ({"participant.last_chest_ct": "No"}, {}),
        ({"smoker": "never", "participant.cessation_offer": "accepted"}, {"smoking_years": 0}),
        ({"participant.symptoms.0": "none"}, {"symptoms": []}),
        (
            {"participant.symptoms.1": "cough", "participant.symptoms.4": "chest_pain"},
            {"symptoms": ["cough", "chest_pain"]},
        ),
        ({"smoker": "never", "started_at": "16"}, {"smoking_years": 0}),
        ({"smoker": "current", "started_at": "16"}, {"smoking_years": 50, "years_quit": 0}),
        (
            {"smoker": "former", "started_at": "16", "stopped_at": "56", "years_off": "3"},
            {"smoking_years": 37, "years_quit": 10},
        ),
        ({"smoker": "former", "started_at": "16", "stopped_at": "66"}, {"smoking_years": 50, "years_quit": 0.5}),
        ({"smoker": "former", "started_at": "16", "stopped_at": "16"}, {"smoking_years": 0.5, "years_quit": 50}),
        (
            {"participant.height_cm": "5'10\"", "participant.weight_kg": "12 st 7"},
            {"height_cm": 177.8, "weight_kg": 79.38},
        ),
        (
            {"participant.height_cm": "1.75", "participant.weight_kg": "175 lb"},
            {"height_cm": 175, "weight_kg": 79.38},
        ),
        ({"participant.height_cm": "1,63"}, {"height_cm": 163}),
    ],
)
def test_the_clinic_works_out_years_and_metric_units(client, answers, expected):
    saved = client.post("/clinic", data={"participant.age": "66", "action": "save", **answers})
    assert saved.json()["participant"] == {"age": 66, **expected}


@pytest.mark.parametrize(
    ("answers", "name", "cause"),
    [
        ({"smoker": "former", "started_at": "16"}, "stopped_at", "needed"),
        ({"smoker": "former", "started_at": "16", "stopped_at": "67"}, "stopped_at", "present age"),
        ({"smoker": "current", "started_at": "67"}, "started_at", "cannot be above"),
        ({"smoker": "current", "started_at": "16", "years_off": "50"}, "years_off", "fewer"),
        (
            {"smoker": "current", "started_at": "16", "participant.smoking_years": "30"},
            "participant.smoking_years",
            "agree",
        ),
        ({"cigarettes": "150", "large_cigars": "20"}, "cigarettes", "With all tobacco counted"),
        ({"participant.symptoms.0": "none", "participant.symptoms.1": "cough"}, "participant.symptoms", "both"),
        ({"participant.last_chest_ct": "1/1/2089"}, "participant.last_chest_ct", "tomorrow"),
        ({"participant.height_cm": "5.10 ft"}, "participant.height_cm", "both parts"),
        ({"participant.height_cm": "1,63 cm"}, "participant.height_cm", "120"),
        ({"participant.weight_kg": "12"}, "participant.weight_kg", "stones"),
    ],
)
def test_clinic_slips(client, answers, name, cause):
    assert cause in note(client.post("/clinic", data={"participant.age": "66", "action": "save", **answers}), name)
