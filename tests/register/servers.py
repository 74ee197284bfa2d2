"""Real servers on a register, and clients that keep writing to them."""

import contextlib
import os
import re
import signal
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta
from itertools import count

import httpx2

from app.examples.cases import one, solid
from app.register import accounts, upkeep
from app.register.database import Database
from tests.serving import COMMAND, wait_for

PATIENCE = 90  # seconds, which only a failing test uses up
OWNER, USER, PASSWORD = "Example token", "Example Nurse", "three random words"
IDENTIFIER, NAME = "EXAMPLEID", "Example Patientname"
FIRST_CT = date.today() - timedelta(days=120)  # a real server goes by the real calendar
_numbers = count(1)


def wait_until(condition, what):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.01)
    return found


def new_register(location):
    """Gives a member's token."""
    database = Database(location)
    upkeep.migrate(database)
    with database.writing() as connection:
        accounts.add_user(connection, USER, "member", PASSWORD)
        token = accounts.add_token(connection, OWNER, "member")
    database.engine.dispose()
    return token


def command(location, *arguments):
    arguments = [COMMAND, "register", *map(str, arguments), "--register", location]
    return subprocess.run(arguments, capture_output=True, text=True, timeout=PATIENCE)


class Server:
    def __init__(self, location, token="", workers=1, cwd=None):
        self.location, self.token, self.workers = location, token, workers
        self.log, self._clients = "", []
        self.process = subprocess.Popen(
            [COMMAND, "serve", "--register", location, "--workers", str(workers), "--port", "0"],
            # A limit on file size would cut short a log on disk, and any bytecode that it cached.
            env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1", "PYTHONUNBUFFERED": "1"},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            cwd=cwd,
            start_new_session=True,  # so that one signal reaches its workers too
        )
        self._reader = threading.Thread(target=self._read_log, daemon=True)
        self._reader.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()
        for client in self._clients:
            client.close()

    def _read_log(self):
        with self.process.stdout as lines:
            for line in lines:
                self.log += line

    def _port(self):
        found = re.search(r"running on http://127\.0\.0\.1:(\d+)", self.log)
        return int(found[1]) if found and self.log.count("startup complete") >= self.workers else None

    def comes_up(self):
        """False if it exits instead."""
        wait_until(lambda: self._port() or not self._reader.is_alive(), "the server to start or exit")
        if not self._port():
            self.process.wait(PATIENCE)
            return False
        wait_for(self._port(), self.process)
        self.api = self.client("api/v1/", Authorization=f"Bearer {self.token}".strip())
        return True

    def ready(self):
        assert self.comes_up(), self.log
        return self

    def client(self, path="", **headers):
        self._clients.append(
            httpx2.Client(
                base_url=f"http://127.0.0.1:{self._port()}/{path}",
                headers=headers,
                timeout=PATIENCE,
                trust_env=False,
                # Each request then meets any worker, and never a connection that is just timing out.
                limits=httpx2.Limits(max_keepalive_connections=0),
            )
        )
        return self._clients[-1]

    def kill(self):
        """As kill -9 of every one of its processes. The log is then complete."""
        if self._reader.is_alive():  # some process still has the log open
            with contextlib.suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait(PATIENCE)
        self._reader.join(PATIENCE)


def answer(response, status=200):
    assert response.status_code == status, response.text
    return response.json()


def new_identifier():
    return f"{IDENTIFIER}{next(_numbers)}"


def case_of(volume=120):
    return one(solid(volume, str(FIRST_CT), 6.5))


def create(api, identifier=None, name=NAME):
    return api.post("people", json={"identifier": identifier or new_identifier(), "name": name, "case": case_of()})


def save_case(api, person, n=0):
    """Each `n` saves something different, and keeps the rest of the case as it was read."""
    case = person["case"] | {"participant": person["case"]["participant"] | {"smoking_years": 1 + n % 39}}
    return api.put(f"people/{person['id']}/case", json={"version": person["version"], "case": case})


def agree_plan(api, person, n=0):
    plan = {"step": "ct", "due": str(date.today() + timedelta(days=30 + n % 300)), "reason": f"Example reason {n}"}
    return api.post(f"people/{person['id']}/plans", json={"version": person["version"], "owner": OWNER, **plan})


def read(api, person):
    return answer(api.get(f"people/{person['id']}"))


def everyone(api):
    found, following = [], "/api/v1/people"
    while following:
        page = answer(api.get(api.base_url.join(following)))
        found, following = found + page["people"], page["next"]
    assert sum(page["counts"].values()) == len({person["id"] for person in found}) == len(found)
    return {person["id"]: person for person in found}


def assert_holds(api, acknowledged):
    """Every one of those answers is in the register, and nobody in it is half written. Gives everyone."""
    people = everyone(api)
    for person in people.values():
        assert [entry["version"] for entry in person["history"]] == list(range(1, person["version"] + 1))
    for was in acknowledged:
        now = people[was["id"]]
        assert (now["identifier"], now["name"]) == (was["identifier"], was["name"])
        assert now["history"][: len(was["history"])] == was["history"]
        if now["version"] == was["version"]:
            assert (now["case"], now["plan"]) == (was["case"], was["plan"])
    return people


def follow_someone_new(api):
    yield (response := create(api))
    for write in (save_case, agree_plan):
        if response.is_success:
            yield (response := write(api, response.json()))


class Writers:
    """A thread for each client, which repeats `work` until the block ends."""

    def __init__(self, apis, work=follow_someone_new):
        self.acknowledged, self.refused, self.unanswered = [], [], 0
        self._stop, self._pool = threading.Event(), ThreadPoolExecutor(len(apis))
        self._running = [self._pool.submit(self._repeat, work, api) for api in apis]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._stop.set()
        self._pool.shutdown()
        for running in self._running:
            running.result()

    def _repeat(self, work, api):
        while not self._stop.is_set():
            try:
                for response in work(api):
                    if response.is_success:
                        self.acknowledged.append(response.json())
                    else:
                        self.refused.append(response)
            except httpx2.TransportError:
                self.unanswered += 1
                return

    def wait_until(self, condition, what):
        wait_until(lambda: condition() or any(running.done() for running in self._running), what)
        assert condition(), f"a writer stopped before {what}"

    def wait_for_more(self, writes):
        enough = len(self.acknowledged) + writes
        self.wait_until(lambda: len(self.acknowledged) >= enough, f"{writes} more writes")
