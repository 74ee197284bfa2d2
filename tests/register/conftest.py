import pytest
from pwdlib import PasswordHash
from pwdlib.hashers.argon2 import Argon2Hasher

from app.register import accounts
from app.register.database import database_at
from tests.postgresql import running_postgresql
from tests.register.desk import Desk


@pytest.fixture(scope="package")
def postgresql():
    with running_postgresql() as server:
        yield server


@pytest.fixture(params=["sqlite", "postgresql"])
def new_location(request, tmp_path_factory):
    """Makes the place for an empty register. Every test that uses it runs on both databases."""
    server, made = request.getfixturevalue("postgresql") if request.param == "postgresql" else None, []

    def new_location():
        made.append(server.new_database() if server else str(tmp_path_factory.mktemp("register") / "register.db"))
        return made[-1]

    yield new_location
    for location in made:
        database_at(location).engine.dispose()


@pytest.fixture
def location(new_location):
    return new_location()


@pytest.fixture
def open_desk(new_location, monkeypatch):
    quick = PasswordHash([Argon2Hasher(time_cost=1, memory_cost=8, parallelism=1)])
    monkeypatch.setattr(accounts.PASSWORDS, "current_hasher", quick.current_hasher)
    return lambda location=None: Desk(location or new_location(), monkeypatch)


@pytest.fixture
def desk(open_desk):
    return open_desk()
