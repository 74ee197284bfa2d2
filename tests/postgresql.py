"""A real PostgreSQL server, for the tests and the benchmarks."""

import contextlib
import os
import shutil
import subprocess
import tempfile
from itertools import count
from pathlib import Path

import psycopg

from tests.serving import free_port


def programs():
    found = [*sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb")), *filter(None, [shutil.which("initdb")])]
    assert found, "PostgreSQL is not installed: run make postgresql"
    return Path(found[-1]).resolve().parent


class PostgreSQL:
    def __init__(self, folder):
        self.folder, self.port, self.numbers = folder, free_port(), count()
        self.user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root
        if self.user:
            shutil.chown(folder, self.user)
        self.run("initdb", "-D", "data", "-U", "desk", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")

    def run(self, program, *arguments):
        subprocess.run(
            [programs() / program, *arguments], cwd=self.folder, user=self.user, check=True, capture_output=True
        )

    def start(self):
        self.run("pg_ctl", "start", "-w", "-D", "data", "-l", "log", "-o", f"-h 127.0.0.1 -p {self.port} -k ''")

    def stop(self):
        """As a power cut would."""
        self.run("pg_ctl", "stop", "-w", "-D", "data", "-m", "immediate")

    def url(self, name):
        return f"postgresql://desk@127.0.0.1:{self.port}/{name}"

    def new_database(self):
        name = f"register_{next(self.numbers)}"
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)


@contextlib.contextmanager
def running_postgresql():
    with tempfile.TemporaryDirectory() as folder:
        server = PostgreSQL(folder)
        server.start()
        try:
            yield server
        finally:
            server.stop()
