"""Every route is found by walking the application, so that a new one is tested without being listed."""

import re
from datetime import timedelta

import pytest
from fastapi.routing import iter_route_contexts

from app.examples.cases import one, solid
from app.register import sessions
from app.register.tables import utc_now
from app.web.server import make_app
from tests.register.desk import PASSWORD, USERS, refusal, signed_in
from tests.web.pages import words

OPEN_TO_ALL = {"/sign-in", "/sign-out", "/first-admin"}
VIEWERS_MAY_POST = {"/register/rows", "/register/audit", "/account"}  # none changes a record
FOR_ADMINS = re.compile(r"/admin$|/accounts|/accesses$|/export$|/merge$|/erase$")
WORDS_IN_PATHS = {"chosen": "overdue", "stage": "save"}


def routes_of(app):
    return {(method, route.path) for route in iter_route_contexts(app.routes) for method in route.methods or ()}


ROUTES = sorted(routes_of(make_app(with_register=True)) - routes_of(make_app(with_register=False)))
API = [route for route in ROUTES if route[1].startswith("/api/")]
PAGES = [route for route in ROUTES if route not in API and route[1] not in OPEN_TO_ALL]


def ask(client, method, path, **options):
    address = re.sub(r"\{(\w+).*?\}", lambda name: WORDS_IN_PATHS.get(name[1], "1"), path)
    return client.request(method, f"http://testserver{address}", **options)


def role_for(method, path):
    return "admin" if FOR_ADMINS.search(path) else "viewer" if method == "GET" or path in VIEWERS_MAY_POST else "member"


@pytest.fixture
def person(desk):
    person = desk.add(one(solid(900, "2026-11-02")), "SECRET-1", "Secret Name")
    desk.pages().post("register/meetings", data={"person.1": "yes", "attendees": "Secret Attendee"})
    yield person
    assert desk.read(person) == person


def test_the_walk_finds_the_register_and_none_of_it_is_there_without_one(client):
    assert len(API) == 5 and len(PAGES) > 30
    assert {ask(client, *route).status_code for route in ROUTES} == {404}
    assert 'href="register"' not in client.get("/").text


def test_every_route_refuses_the_anonymous(desk, person):
    stranger, with_token = desk.client(), desk.with_token("admin")
    stranger.cookies["nodule_desk_session"] = "made-up"
    for route in (*API, *PAGES):
        wrong_kind = desk.pages("admin") if route in API else with_token  # a session is no token, nor a token a session
        for client in (desk.client(), stranger, wrong_kind):
            response = ask(client, *route, content="{ not JSON" if route[0] != "GET" else None)
            assert (response.status_code, "secret" in response.text.lower()) == (401, False), route


def test_every_route_refuses_a_role_below_its_own(desk, person):
    for method, path in (*API, *PAGES):
        below = list(USERS)[: list(USERS).index(role_for(method, path))]
        for role in below:
            response = ask(desk.with_token(role) if (method, path) in API else desk.pages(role), method, path)
            assert (response.status_code, "Secret" in response.text) == (403, False), (path, role)


def test_every_page_opens_for_its_own_role(desk, person):
    for method, path in (route for route in PAGES if route[0] == "GET"):
        assert ask(desk.pages(role_for(method, path)), method, path).status_code == 200, path


def test_every_form_refuses_a_forgery(desk, person):
    admin, other_token = desk.pages("admin"), desk.pages("member").headers["Form-Token"]
    del admin.headers["Form-Token"], admin.headers["HX-Request"]
    for route in (route for route in ROUTES if route[0] != "GET" and route not in API):
        for headers in ({}, {"Form-Token": other_token}, {"Form-Token": "é".encode()}):
            assert refusal(ask(admin, *route, headers=headers, data={"version": 1})) == (403, "", "forged"), route


def test_the_calculator_sets_no_cookie_and_never_touches_the_register(desk, monkeypatch):
    monkeypatch.setattr(desk.database, "reading", None)
    monkeypatch.setattr(desk.database, "writing", None)
    client = desk.client()
    for response in (
        client.get("/"),
        client.get("/clinic"),
        client.post("/live"),
        client.post("/api/v1/assess", json={}),
    ):
        assert (response.status_code, "set-cookie" in response.headers) == (200, False)


def test_the_session_cookie_is_out_of_scripts_reach_and_secure_behind_tls(desk):
    form = {"name": USERS["viewer"].upper(), "password": PASSWORD}
    for proto in ("http", "https"):
        response = desk.client().post("/sign-in", data=form, headers={"HX-Request": "true", "X-Forwarded-Proto": proto})
        cookie = response.headers.get_list("set-cookie")[0]
        assert "HttpOnly" in cookie and "SameSite=lax" in cookie and ("Secure" in cookie) == (proto == "https")


def after(monkeypatch, **time):
    now = sessions.utc_now() + timedelta(**time)
    monkeypatch.setattr(sessions, "utc_now", lambda: now)


def test_a_session_ends_after_30_idle_minutes_or_on_signing_out(desk, monkeypatch):
    monkeypatch.setattr(sessions, "utc_now", lambda now=utc_now(): now)  # noqa: B008
    pages = desk.pages()
    for seconds, status in ((1799, 200), (1799, 200), (1800, 401)):
        after(monkeypatch, seconds=seconds)
        assert pages.get("register").status_code == status
    copy = desk.client()
    copy.cookies.update(signed_in(pages, USERS["member"]).cookies)
    pages.post("sign-out")
    assert copy.get("register").status_code == 401


@pytest.mark.parametrize("name", [USERS["member"], "Nobody", "member token"])
def test_repeated_wrong_passwords_are_slowed_whether_or_not_the_name_is_real(desk, monkeypatch, name):
    def attempt(password="wrong", name=name):
        return desk.client().post("/sign-in", data={"name": name, "password": password}, headers={"HX-Request": "true"})

    after(monkeypatch, seconds=0)
    assert [attempt().status_code for _ in range(5)] == [422] * 5
    assert "15 seconds" in attempt(PASSWORD).text
    assert attempt(PASSWORD, USERS["viewer"]).status_code == 204
    after(monkeypatch, seconds=15)
    assert attempt().status_code == 422
    assert "30 seconds" in attempt().text
    after(monkeypatch, seconds=30)
    assert attempt(PASSWORD).status_code == (204 if name == USERS["member"] else 422)


def test_every_reading_of_a_record_is_logged(desk, person):
    other = desk.add(identifier="P2")
    for address in ("register", "person-1", "letters-1", "meeting", "meeting-1", "meeting-1-1"):
        desk.pages("viewer").get(address)
    desk.pages("viewer").post("register/rows", data={"chosen": "all", "search": "secret"})
    desk.with_token("viewer").get("people/1")

    def log_of(whose, reader=""):
        text = words(
            desk.pages("admin").post("register/accesses", data={"identifier": whose["identifier"], "reader": reader})
        )
        return re.findall(r"(?:Viewer|viewer token) (\w+)", text)[::-1]

    assert log_of(person) == ["List", "Record", "Letters", "Agenda", "Minutes", "Meeting", "Search", "Record"]
    assert (log_of(other), log_of(person, "viewer token")) == (["List"], ["Record"])


def test_names_and_notes_stay_text_on_every_page(desk):
    markup = "\"'><b x=1>{{7*7}}"
    details = {"identifier": f"1{markup}", "name": markup, "address": markup, "gp": markup}
    desk.pages("admin").post("register/accounts", data={"name": markup, "role": "member", "password": PASSWORD})
    pages = signed_in(desk.client(), markup)
    person = desk.add(one(solid(900, "2026-11-02"), label=markup, id=markup, person={"symptoms": [markup]}))
    desk.post(person, "details", **details)
    pages.post("register/1/question", data={"version": 2, "question": markup})
    pages.post("register/meetings", data={"person.1": "yes", "attendees": markup})
    decision = {
        "proposed_step": "ct",
        "proposed_due": "3m",
        "owner": markup,
        "proposed_reason": markup,
        "notes": markup,
    }
    shown = [pages.post("register/meetings/1/1", data={"person": 1, "version": 3} | decision)]
    shown += [pages.get(address) for address in ("register", "person-1", "letters-1", "meeting-1")]
    shown += [desk.pages("admin").get("admin"), pages.post("register/filing", data=details | {"stage": "find"})]
    for page in shown:
        assert markup in words(page) and "<b x" not in page.text, page.url
        assert markup not in "".join(re.findall("<title>.*?</title>", page.text))
