import pytest
from fastapi.testclient import TestClient
from hypothesis import settings

from app.web.server import app
from tests.serving import serving

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=150)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def client():
    return TestClient(app)


@pytest.fixture(scope="session")
def server():
    with serving() as (address, _):
        yield address
