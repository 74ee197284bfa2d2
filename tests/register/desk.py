"""A register with a user and a token in each role, and what they do to it, in a line each."""

import tempfile
from dataclasses import replace
from functools import cache
from pathlib import Path

from fastapi.testclient import TestClient

from app import cli
from app.entry.cases import Site
from app.entry.profile import Profile
from app.examples.cases import TODAY
from app.register import accounts, upkeep
from app.register.database import database_at
from app.web import dependencies
from app.web.guard import Guard
from app.web.server import make_app
from tests.web.pages import sent_by

PASSWORD = "three random words"
USERS = {"viewer": "Example Viewer", "member": "Example Nurse", "admin": "Example Admin"}
TEAM = "Chest clinic"


@cache
def served():
    return Guard(make_app(with_register=True))


def signed_in(client, name, password=PASSWORD):
    """Makes the client send what the page's script does."""
    client.headers["HX-Request"] = "true"
    client.post("sign-in", data={"name": name, "password": password}).raise_for_status()
    client.headers["Form-Token"] = client.cookies["nodule_desk_form"]
    return client


class Desk:
    def __init__(self, location, monkeypatch):
        self.location, self.database, self.site = location, database_at(location), Site(TODAY, Profile(teams=[TEAM]))
        monkeypatch.setenv("NODULE_DESK_REGISTER", location)
        for module in (dependencies, cli):
            monkeypatch.setattr(module, "current_site", lambda: self.site)
        upkeep.migrate(self.database)
        with self.database.writing() as connection:
            is_used = bool(accounts.all_accounts(connection))  # it then has these users, but its tokens are secret
            self.tokens = {
                role: accounts.add_token(connection, f"{'later ' * is_used}{role} token", role) for role in USERS
            }
            for role, name in () if is_used else USERS.items():
                accounts.add_user(connection, name, role, PASSWORD)
        self.api, self._pages = self.with_token("member"), {}

    def client(self):
        return TestClient(served())

    def with_token(self, role):
        return TestClient(
            served(), base_url="http://testserver/api/v1/", headers={"Authorization": f"Bearer {self.tokens[role]}"}
        )

    def pages(self, role="member"):
        if role not in self._pages:
            self._pages[role] = signed_in(self.client(), USERS[role])
        return self._pages[role]

    def on(self, today):
        self.site = replace(self.site, today=today)

    def with_profile(self, **settings):
        self.site = replace(self.site, profile=Profile(teams=[TEAM], **settings))

    def add(self, case=None, identifier="P1", name="Example One", **rest):
        return answer(self.api.post("people", json={"identifier": identifier, "name": name, "case": case, **rest}))

    def read(self, person):
        return answer(self.api.get(f"people/{person['id']}"))

    def everyone(self):
        return {person["identifier"]: person for person in answer(self.api.get("people"))["people"]}

    def save(self, person, case):
        return answer(self.api.put(f"people/{person['id']}/case", json={"version": person["version"], "case": case}))

    def try_plan(self, person, step, due=None, reason=None, owner=TEAM):
        plan = {"version": person["version"], "step": step, "due": due and str(due), "owner": owner, "reason": reason}
        return self.api.post(f"people/{person['id']}/plans", json=plan)

    def plan(self, person, *plan, **named):
        return answer(self.try_plan(person, *plan, **named))

    def accept(self, person):
        return self.plan(person, person["proposed"]["step"], person["proposed"]["due"])

    def post(self, person, task, role="member", **fields):
        """One of the forms beside the calculator on their page."""
        return self.pages(role).post(f"register/{person['id']}/{task}", data={"version": person["version"], **fields})

    def form_of(self, person, role="member"):
        """The calculator's fields on their page, as Save would send them."""
        return sent_by(self.pages(role).get(f"person-{person['id']}"))

    def merge(self, kept, other, **same):
        """Looks at what would change, and then confirms it. `same` is by place, as in n0="1"."""
        fields = {"identifier": other["identifier"]} | {f"same.{name[1:]}": own for name, own in same.items()}
        shown = sent_by(self.post(kept, "merge", "admin", **fields)).get("shown", "")
        return self.post(kept, "merge", "admin", **fields, shown=shown, stage="merge")

    def command(self, *arguments):
        return cli.main(["register", *map(str, arguments)])

    def import_text(self, text, *options):
        with tempfile.TemporaryDirectory() as folder:
            (file := Path(folder, "worklist.csv")).write_bytes(text.encode() if isinstance(text, str) else text)
            return self.command("import", file, *options)

    def exported(self, suffix=".csv"):
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, f"register{suffix}")
            assert self.command("export", "-o", file) == 0
            return file.read_bytes()


def answer(response):
    assert response.is_success, response.text
    return response.json()


def refusal(response):
    """The status, and the first problem's path and code."""
    [first, *_] = response.json()["errors"]
    return response.status_code, first["path"], first["code"]
