import contextlib
import re
import resource
import sqlite3

import psycopg
import pytest

from tests.postgresql import running_postgresql
from tests.register.desk import signed_in
from tests.register.servers import (
    IDENTIFIER,
    NAME,
    PASSWORD,
    USER,
    Server,
    Writers,
    agree_plan,
    answer,
    assert_holds,
    case_of,
    command,
    create,
    follow_someone_new,
    new_register,
    read,
    save_case,
)
from tests.serving import free_port
from tests.web.pages import as_form, sent_by, words

URL_PASSWORD = "example-url-password"


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def register_server(request, tmp_path_factory):
    """For the tests that leave it running."""
    if request.param == "sqlite":
        location = str(tmp_path_factory.mktemp("register") / "register.db")
    else:
        location = request.getfixturevalue("postgresql").new_database()
    with Server(location, new_register(location)) as server:
        yield server.ready()


@pytest.fixture
def own_postgresql():
    with running_postgresql() as server:
        yield server


def is_sqlite(location):
    return "://" not in location


def plain_sql(location):
    if is_sqlite(location):
        return contextlib.closing(sqlite3.connect(location, isolation_level=None))
    return psycopg.connect(location, autocommit=True)


def with_password(url):
    return url.replace("@", f":{URL_PASSWORD}@")


def assert_takes_writes(api):
    assert [response.status_code for response in follow_someone_new(api)] == [201, 200, 201]


def assert_lists_every_record(location, people):
    """A record that was only half written would be missing from the list."""
    with plain_sql(location) as connection:
        assert {own for (own,) in connection.execute("SELECT id FROM people")} == people.keys()


def test_every_acknowledged_write_outlives_a_killed_server(location):
    token = new_register(location)
    with Server(location, token) as server, Writers([server.ready().api] * 4) as writers:
        writers.wait_for_more(40)
        server.kill()
    assert writers.refused == []
    with Server(location, token) as restarted:
        assert_lists_every_record(location, assert_holds(restarted.ready().api, writers.acknowledged))
        assert_takes_writes(restarted.api)


def test_a_backup_taken_under_load_restores(register_server, request, tmp_path):
    location = register_server.location
    with Writers([register_server.api] * 3) as writers:
        writers.wait_for_more(30)
        before_it_began = list(writers.acknowledged)
        if is_sqlite(location):
            backup = command(location, "backup", restored := str(tmp_path / "backup.db"))
            assert backup.returncode == 0, backup.stderr
        else:
            postgresql = request.getfixturevalue("postgresql")
            postgresql.run("pg_dump", "--format=custom", "--file=backup.dump", location)
        writers.wait_for_more(6)
    assert (writers.refused, writers.unanswered) == ([], 0)
    if not is_sqlite(location):
        postgresql.run("pg_restore", "--dbname", restored := postgresql.new_database(), "backup.dump")

    with Server(restored, register_server.token) as server:
        assert_lists_every_record(restored, assert_holds(server.ready().api, before_it_began))
        assert_takes_writes(server.api)
    assert_only_added_to(restored, "history")


def assert_only_added_to(location, table):
    changes = [f"UPDATE {table} SET at = '2000-01-01'", f"DELETE FROM {table}", f"DELETE FROM {table} WHERE id = 1"]
    again = f"INTO {table} SELECT * FROM {table} WHERE id = 1"
    changes.append(f"INSERT {again} ON CONFLICT (id) DO UPDATE SET at = '2000-01-01'")
    if is_sqlite(location):
        changes += [f"INSERT OR REPLACE {again}", f"UPDATE OR REPLACE {table} SET id = 1"]
    else:
        changes += [f"TRUNCATE {table}", *["TRUNCATE people CASCADE"] * (table == "history")]
    with plain_sql(location) as connection:
        before = connection.execute(f"SELECT * FROM {table} ORDER BY id").fetchall()
        assert before[0][0] == 1
        for change in changes:
            with pytest.raises((sqlite3.IntegrityError, psycopg.IntegrityError)):
                connection.execute(change)
        assert connection.execute(f"SELECT * FROM {table} ORDER BY id").fetchall() == before


@pytest.mark.parametrize("table", ["history", "access_log"])
def test_plain_sql_cannot_change_what_is_only_added_to(register_server, table):
    read(register_server.api, answer(create(register_server.api), 201))
    assert_only_added_to(register_server.location, table)


class Nurse:
    """Signed in, with a person's page open and a change typed into it."""

    def __init__(self, server):
        self.server, self.person = server, answer(create(server.api), 201)
        self.pages = signed_in(server.client(), USER, PASSWORD)
        self.typed = sent_by(self.open(f"person-{self.person['id']}")) | {"participant.smoking_years": "25"}

    def open(self, page):
        request = self.pages.build_request("GET", page)
        del request.headers["HX-Request"]  # as from the address bar
        return self.pages.send(request)

    def save(self):
        return self.pages.post(f"register/{self.person['id']}/case", data=self.typed)

    def is_told(self, cause):
        api, own = self.server.api, self.person["id"]
        signing_in = self.server.client(**{"HX-Request": "true"})
        for response in (
            *(create(api), save_case(api, self.person), agree_plan(api, self.person)),
            *(api.get("people"), api.get(f"people/{own}")),  # a reading that cannot be logged is refused too
            *(self.save(), signing_in.post("sign-in", data={"name": USER, "password": PASSWORD})),
        ):
            assert_says(response, cause)
        for page in map(self.open, ("register", f"person-{own}")):
            assert (page.status_code, page.headers["content-type"].split(";")[0]) == (503, "text/html")
            assert re.search(cause, words(page))

    def carries_on(self):
        assert read(self.server.api, self.person) == self.person
        assert (self.open("register").status_code, self.save().status_code) == (200, 200)
        assert read(self.server.api, self.person)["case"]["participant"]["smoking_years"] == 25


def assert_says(response, cause):
    [problem] = answer(response, 503)["errors"]
    assert re.search(cause, problem["message"])


def calculator_answers(server):
    client = server.client()
    page, live = client.get(""), client.post("live", data=as_form(case_of()))
    assert (page.status_code, live.status_code) == (200, 200)
    return words(live), answer(client.post("api/v1/assess", json=case_of()))["recommendation"]


def assert_log_tells_of_nobody(server):
    server.kill()
    assert [secret for secret in (IDENTIFIER, NAME, URL_PASSWORD) if secret.lower() in server.log.lower()] == []


def test_a_full_disk_stops_only_the_register_and_only_while_it_is_full(tmp_path):
    file, cause = tmp_path / "register.db", "register.*disk is full"
    with Server(str(file), new_register(str(file))) as server:
        nurse, usual = Nurse(server.ready()), calculator_answers(server)
        _, most = unlimited = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)

        with Writers([server.api] * 3) as writers:
            writers.wait_for_more(9)
            # With room for the journal and none for the file to grow, a write fails part way through its commit.
            resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (file.stat().st_size + 16384, most))
            writers.wait_until(lambda: len(writers.refused) >= 9, "the disk to fill")
        for response in writers.refused:
            assert_says(response, cause)

        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (0, most))
        nurse.is_told(cause)
        assert calculator_answers(server) == usual

        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, unlimited)
        people = assert_holds(server.api, [nurse.person, *writers.acknowledged])
        assert sum(person["version"] for person in people.values()) == 1 + len(writers.acknowledged)
        assert_lists_every_record(str(file), people)
        nurse.carries_on()
        assert_takes_writes(server.api)
        assert_log_tells_of_nobody(server)
    with plain_sql(str(file)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def test_postgresql_stopping_dead_loses_nothing_and_stops_only_the_register_until_it_is_back(own_postgresql):
    location, cause = with_password(own_postgresql.new_database()), "register.*not answering"
    with Server(location, new_register(location)) as server:
        nurse, usual = Nurse(server.ready()), calculator_answers(server)

        with contextlib.ExitStack() as outage:
            with Writers([server.api] * 4) as writers:
                writers.wait_for_more(40)
                own_postgresql.stop()
                outage.callback(own_postgresql.start)
                writers.wait_until(lambda: len(writers.refused) >= 8, "writes to be refused")
            for response in writers.refused:
                assert_says(response, cause)
            nurse.is_told(cause)
            assert calculator_answers(server) == usual

        assert_lists_every_record(location, assert_holds(server.api, [nurse.person, *writers.acknowledged]))
        nurse.carries_on()
        assert_takes_writes(server.api)

        # With no request in between, the server is left holding connections that are dead.
        own_postgresql.stop()
        own_postgresql.start()
        assert_takes_writes(server.api)
        assert_log_tells_of_nobody(server)


def assert_will_not_start(location, cause, folder):
    with Server(location, cwd=folder) as server:
        assert not server.comes_up(), f"it serves, having made {list(folder.rglob('*'))}"
    assert server.process.returncode == 2
    assert URL_PASSWORD not in server.log
    assert 'File "' not in server.log, "a traceback is no message"
    assert re.search(cause, server.log), server.log


def test_a_file_that_is_no_database_is_refused_and_left_alone(tmp_path):
    (file := tmp_path / "worklist.csv").write_text(text := "participant_id,volume_mm3\n" + "EXAMPLE,120\n" * 100)
    assert_will_not_start(str(file), "(no|not a) register", tmp_path)
    assert file.read_text() == text


def test_another_programs_database_is_refused_and_left_alone(location, tmp_path):
    with plain_sql(location) as connection:
        connection.execute("CREATE TABLE invoices (total INTEGER)")
    assert_will_not_start(location, "other than a register", tmp_path)
    catalogue = "name FROM sqlite_master" if is_sqlite(location) else "relname FROM pg_stat_user_tables"
    with plain_sql(location) as connection:
        assert connection.execute(f"SELECT {catalogue}").fetchall() == [("invoices",)]


def test_another_programs_database_keeps_its_journal_mode(tmp_path):
    with plain_sql(location := str(tmp_path / "invoices.db")) as connection:
        connection.executescript("PRAGMA journal_mode=WAL; CREATE TABLE invoices (total INTEGER)")
    assert_will_not_start(location, "other than a register", tmp_path)
    with plain_sql(location) as connection:
        assert connection.execute("PRAGMA journal_mode").fetchall() == [("wal",)]


def test_a_register_from_a_newer_release_is_refused_and_left_alone(location, tmp_path):
    new_register(location)
    with plain_sql(location) as connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    assert_will_not_start(location if is_sqlite(location) else with_password(location), "newer", tmp_path)
    with plain_sql(location) as connection:
        assert connection.execute("SELECT version_num FROM alembic_version").fetchall() == [("9999",)]


@pytest.mark.parametrize(
    "url",
    [
        pytest.param("mysql://desk@127.0.0.1:{port}/register", id="another kind of database"),
        pytest.param("postgresql://desk@127.0.0.1:port/register", id="a port that is no number"),
        pytest.param("postgresql://desk@127.0.0.1:{port}/register?ssl=true", id="an unknown option"),
        pytest.param("postgresql:/desk@127.0.0.1:{port}/register", id="a missing slash"),
    ],
)
def test_a_bad_url_is_refused(url, tmp_path):
    assert_will_not_start(with_password(url.format(port=free_port())), "URL", tmp_path)
    assert list(tmp_path.iterdir()) == []


def test_an_unreachable_database_is_refused(tmp_path):
    location = with_password(f"postgresql://desk@127.0.0.1:{free_port()}/register")
    assert_will_not_start(location, "not answering", tmp_path)


@pytest.mark.parametrize(
    ("user", "name", "cause"),
    [("desk", "mistyped", "no such|not exist|no database"), ("mistyped", "postgres", "user|password|role")],
    ids=["database", "user"],
)
def test_a_mistyped_name_in_the_url_is_not_blamed_on_a_server_that_answers(postgresql, tmp_path, user, name, cause):
    assert_will_not_start(with_password(f"postgresql://{user}@127.0.0.1:{postgresql.port}/{name}"), cause, tmp_path)
