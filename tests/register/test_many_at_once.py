import contextlib
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from itertools import count, cycle, islice

import psycopg
import pytest

from tests.register.servers import (
    FIRST_CT,
    NAME,
    PATIENCE,
    Server,
    Writers,
    agree_plan,
    answer,
    assert_holds,
    command,
    create,
    everyone,
    new_identifier,
    new_register,
    read,
    save_case,
    wait_until,
)

AT_ONCE = 16
ROUNDS = 4  # a race can be missed once
LATER_CT = str(FIRST_CT + timedelta(days=90))


@pytest.fixture(scope="module", params=["sqlite with three workers", "two servers on postgresql"])
def servers(request, tmp_path_factory):
    if "sqlite" in request.param:
        location, workers = str(tmp_path_factory.mktemp("register") / "register.db"), [3]
    else:
        location, workers = request.getfixturevalue("postgresql").new_database(), [1, 1]
    token = new_register(location)
    with contextlib.ExitStack() as stack:
        yield [stack.enter_context(Server(location, token, each)).ready() for each in workers]


def apis_of(servers, clients):
    return [server.api for server in islice(cycle(servers), clients)]


def all_at_once(servers, write):
    start = threading.Barrier(AT_ONCE)

    def when_all_are_ready(api, n):
        start.wait(PATIENCE)
        return write(api, n)

    with ThreadPoolExecutor(AT_ONCE) as pool:
        return list(pool.map(when_all_are_ready, apis_of(servers, AT_ONCE), range(AT_ONCE)))


def only_winner(responses):
    """Which it was, and the person that it was answered with."""
    statuses = Counter("success" if one.is_success else one.status_code for one in responses)
    assert statuses == {"success": 1, 409: AT_ONCE - 1}
    return next((n, one.json()) for n, one in enumerate(responses) if one.is_success)


def case_or_plan(api, person, n):
    return (save_case, agree_plan)[n // 2 % 2](api, person, n)  # so that each server gets both


@pytest.mark.parametrize("write", [save_case, agree_plan, case_or_plan])
def test_of_simultaneous_writes_on_one_version_exactly_one_is_kept(servers, write):
    for _ in range(ROUNDS):
        person = answer(create(servers[0].api), 201)
        n, saved = only_winner(all_at_once(servers, lambda api, n, person=person: write(api, person, n)))
        assert (saved["version"], saved["history"][:-1]) == (person["version"] + 1, person["history"])
        years, reason = saved["case"]["participant"]["smoking_years"], saved["plan"] and saved["plan"]["reason"]
        assert (years, reason) in [(1 + n, None), (40, f"Example reason {n}")]
        assert [read(server.api, person) for server in servers] == [saved] * len(servers)


def test_of_simultaneous_creations_of_one_identifier_exactly_one_is_kept(servers):
    before, created = everyone(servers[0].api), {}
    for _ in range(ROUNDS):
        own = new_identifier()
        spelt = [own, own, own.lower(), f"{own[:3]} {own[3:]}"] * AT_ONCE
        n, person = only_winner(all_at_once(servers, lambda api, n, spelt=spelt: create(api, spelt[n], f"{NAME} {n}")))
        assert (person["name"], person["version"], len(person["history"])) == (f"{NAME} {n}", 1, 1)
        created[person["id"]] = person
    assert everyone(servers[-1].api) == before | created


def test_simultaneous_writes_to_different_people_all_succeed(servers):
    added = [answer(one, 201) for one in all_at_once(servers, lambda api, n: create(api))]
    saved = [answer(one, 200) for one in all_at_once(servers, lambda api, n: save_case(api, added[n], n))]
    planned = [answer(one, 201) for one in all_at_once(servers, lambda api, n: agree_plan(api, saved[n], n))]
    people = assert_holds(servers[-1].api, [*added, *saved, *planned])
    assert len({person["id"] for person in added}) == AT_ONCE
    assert [people[person["id"]]["version"] for person in added] == [3] * AT_ONCE


def later_scans(identifiers, folder):
    rows = "".join(f"{identifier},1,{LATER_CT},solid,125\n" for identifier in identifiers)
    (file := folder / "worklist.csv").write_text(f"participant_id,nodule_id,date,type,volume_mm3\n{rows}")
    return file


def scan_dates(person):
    return [scan["date"] for scan in person["case"]["nodules"][0]["scans"]]


def test_an_import_while_the_api_is_written_to_loses_nothing(servers, tmp_path):
    api, turns = servers[0].api, count()
    known, new = [answer(create(api), 201) for _ in range(6)], [new_identifier() for _ in range(300)]
    # The people being written to come first and last, so that they are in more than one of its transactions.
    listed = [*(one["identifier"] for one in known[:3]), *new, *(one["identifier"] for one in known[3:])]

    def write_to_someone_known(api):
        turn, whose = divmod(next(turns), len(known))
        yield (save_case, agree_plan)[turn % 2](api, read(api, known[whose]), turn)

    with Writers(apis_of(servers, 2), write_to_someone_known) as writers:
        writers.wait_until(
            lambda: len({one["id"] for one in writers.acknowledged if one["plan"]}) == len(known), "each to have a plan"
        )
        imported = command(servers[0].location, "import", later_scans(listed, tmp_path))
        writers.wait_for_more(12)

    assert imported.returncode == 0, imported.stderr
    assert ({one.status_code for one in writers.refused} - {409}, writers.unanswered) == (set(), 0)
    people = {person["identifier"]: person for person in assert_holds(api, writers.acknowledged).values()}
    for own in listed:
        assert scan_dates(people[own]) == ([LATER_CT] if own in new else [str(FIRST_CT), LATER_CT])
    for person in (people[one["identifier"]] for one in known):
        answers = sorted((one for one in writers.acknowledged if one["id"] == person["id"]), key=lambda a: a["version"])
        assert person["version"] == len(answers) + 2  # with its creation and the import
        assert person["case"]["participant"] == answers[-1]["case"]["participant"]
        assert person["plan"]["reason"] == answers[-1]["plan"]["reason"]


@contextlib.contextmanager
def holding_back(location, obstacle):
    """An open transaction, so that a race is run the same way every time. Yields a count of those who wait."""
    waiting = "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'"
    with psycopg.connect(location) as holder, psycopg.connect(location, autocommit=True) as watcher:
        holder.execute(obstacle)
        yield lambda: watcher.execute(waiting).fetchone()[0]
        holder.rollback()


def test_an_import_takes_its_whole_file_though_someone_in_it_is_just_being_added(postgresql, tmp_path):
    location, listed = postgresql.new_database(), [new_identifier() for _ in range(3)]
    with Server(location, new_register(location)) as server, ThreadPoolExecutor(2) as pool:
        api = server.ready().api
        with holding_back(location, "LOCK TABLE history IN SHARE MODE") as waiting:
            adding = pool.submit(create, api, listed[1])
            wait_until(lambda: waiting() == 1, "the new person to be all but saved")
            importing = pool.submit(command, location, "import", later_scans(listed, tmp_path))
            wait_until(lambda: waiting() == 2 or importing.done(), "the import to reach them")
        added, imported = answer(adding.result(), 201), importing.result()
        assert imported.returncode == 0, imported.stderr
        people = assert_holds(api, [added])
        assert {person["identifier"] for person in people.values()} == set(listed)
        assert scan_dates(people[added["id"]]) == [str(FIRST_CT), LATER_CT]


@contextlib.contextmanager
def starting_together(location, obstacle, token=""):
    with contextlib.ExitStack() as stack:
        with holding_back(location, obstacle) as waiting:
            pair = [stack.enter_context(Server(location, token)) for _ in range(2)]
            wait_until(lambda: waiting() == 2 or any(server.log for server in pair), "both to reach the database")
        yield [server.ready() for server in pair]


def test_two_servers_starting_at_once_on_an_empty_database_both_come_up(postgresql):
    location = postgresql.new_database()
    with starting_together(location, "CREATE TABLE alembic_version ()") as (first, second):
        token = command(location, "add-token", "Example token", "--role", "member").stdout.strip()
        for server in (first, second):
            server.api.headers["Authorization"] = f"Bearer {token}"
        person = answer(create(first.api), 201)
        assert read(second.api, person) == person


def test_two_servers_that_record_their_settings_at_once_both_come_up(postgresql):
    location = postgresql.new_database()
    token = new_register(location)
    with starting_together(location, "LOCK TABLE settings IN SHARE MODE", token) as (first, second):
        person = answer(create(first.api), 201)
        assert read(second.api, person) == person
