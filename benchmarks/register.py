"""The register"""

import os
import subprocess
import tempfile
import time
from datetime import date, timedelta
from pathlib import Path
from statistics import median

import httpx2
from sqlalchemy import update

from app.register.database import Database
from app.register.tables import listing
from benchmarks.inputs import case, rng, worklist_rows
from benchmarks.load import timed
from benchmarks.worklists import command
from tests.postgresql import running_postgresql
from tests.register.desk import PASSWORD, signed_in
from tests.serving import COMMAND, serving
from tests.web.pages import sent_by
from tests.worklist.sheets import as_csv

PEOPLE = int(os.environ.get("NODULE_DESK_PEOPLE", "200000"))
TURNS = 40


def rows_for(people):
    """With made-up names. Nine in ten have a plan, so that every state is well filled."""
    rows, about = worklist_rows(4 * people), {}
    header = list(next(rows))
    own = ("participant_id", "name", "plan_step", "plan_due", "plan_reason", "plan_basis")
    kept = [name for name in header if name not in own]
    yield [*own, *kept]
    for row in rows:
        cells = dict(zip(header, row, strict=True))
        if (identifier := cells["participant_id"]) not in about:
            if len(about) == people:
                return
            step = rng.choice(("ct",) * 6 + ("mdt", "discharge", "discharge", ""))
            due = str(date.today() + timedelta(days=rng.randint(-100, 600)))
            plan = [step, due * (step in ("ct", "mdt")), "Example reason" * bool(step), "2024-01-01" * bool(step)]
            about[identifier] = [identifier, f"Example {word()} {word()}", *plan]
        yield [*about[identifier], *(cells[name] for name in kept)]


def word():
    return "".join(rng.choices("abcdefghijklmnopqrstuvwxyz", k=rng.randint(5, 8))).capitalize()


def milliseconds(ask, prepare=lambda: None):
    times = []
    for _ in range(TURNS):
        prepared = prepare()
        seconds, response = timed(ask, prepared)
        assert response.is_success, response.text
        times.append(1000 * seconds)
    return f"median {median(times):.0f} ms, slowest {max(times):.0f} ms"


def through_the_server(address, token):
    pages = signed_in(httpx2.Client(base_url=address, timeout=200), "Example User")
    api = httpx2.Client(base_url=f"{address}api/v1/", headers={"Authorization": f"Bearer {token}"})
    pages.get("register"), pages.get("person-1")  # each template is compiled once

    def anyone():
        return rng.randint(1, PEOPLE)

    def search(text):
        return pages.post("register/rows", data={"chosen": "all", "search": text})

    def edited_form():
        own = anyone()
        return own, sent_by(pages.get(f"person-{own}")) | {"participant.fvc_l": f"{rng.uniform(2, 5):.2f}"}

    def put(person):
        return api.put(f"people/{person['id']}/case", json={"version": person["version"], "case": case(2, 2)})

    lists = ("register", "register-overdue", "register-for_mdt", "register-closed", "register-routine")
    yield "A page of the list, with its counts", milliseconds(pages.get, lambda: rng.choice(lists))
    yield "A search for one person", milliseconds(search, lambda: f"{anyone():07}")
    yield "A search that finds nobody", milliseconds(search, lambda: f"{word()} {word()}")
    yield "A person’s page", milliseconds(pages.get, lambda: f"person-{anyone()}")
    yield (
        "A save from that page",
        milliseconds(lambda sent: pages.post(f"register/{sent[0]}/case", data=sent[1]), edited_form),
    )
    yield "API: a page of the list", milliseconds(api.get, lambda: f"people?state={rng.choice(('overdue', 'waiting'))}")
    yield "API: a save", milliseconds(put, lambda: api.get(f"people/{anyone()}").json())


def on(location, folder, rows):
    def register(*arguments, **options):
        return subprocess.run(
            [COMMAND, "register", *arguments, "--register", location],
            check=True,
            capture_output=True,
            text=True,
            **options,
        )

    token = register("add-token", "Benchmark", "--role", "member").stdout.strip()
    register("add-user", "Example User", "--role", "member", input=PASSWORD)
    for label in (f"Import {rows:,} rows", "The same again"):
        seconds, memory = command("register", "import", folder / "large.csv", "--register", location)
        yield label, f"{rows / seconds:,.0f} rows a second, {memory:,.0f} MB"
    with serving(COMMAND, "serve", "--register", location) as (address, _):
        yield from through_the_server(address, token)
    seconds, memory = command("register", "export", "-o", folder / "export.csv", "--register", location)
    yield "Export", f"{seconds:.0f} s, {memory:,.0f} MB"
    with Database(location).writing() as connection:
        connection.execute(update(listing).values(rules="an earlier release"))
    started = time.perf_counter()
    with serving(COMMAND, "serve", "--register", location, patience=900):
        yield "First start after an upgrade", f"{time.perf_counter() - started:.0f} s"
    started = time.perf_counter()
    with serving(COMMAND, "serve", "--register", location):
        yield "Any later start", f"{time.perf_counter() - started:.1f} s"


def run():
    with tempfile.TemporaryDirectory() as name, running_postgresql() as postgresql:
        folder, rows = Path(name), list(rows_for(PEOPLE))
        (folder / "large.csv").write_text(as_csv(rows))
        count = len(rows) - 1
        del rows
        in_sqlite = list(on(str(folder / "register.db"), folder, count))
        yield "People", f"{PEOPLE:,}, in a SQLite file of {(folder / 'register.db').stat().st_size / 1e6:,.0f} MB"
        for (measure, first), (_, second) in zip(in_sqlite, on(postgresql.new_database(), folder, count), strict=True):
            yield measure, f"SQLite: {first}. PostgreSQL: {second}"
