import re
from pathlib import Path

import pytest

from docs.generate import PAGES

ROOT = Path(__file__).parents[1]


def read(path):
    return path.read_text(encoding="utf-8")


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_generated_pages_are_up_to_date(path):
    assert read(path).splitlines() == PAGES[path](), "run make docs"


def test_every_control_in_the_hazard_log_names_a_test_that_exists():
    tests = {
        name
        for file in (ROOT / "tests").rglob("test_*.py")
        for name in re.findall(r"^def (test_\w+)", read(file), re.M)
    }
    for hazard in read(ROOT / "docs/hazard-log.md").split("\n## ")[1:]:
        controls = [line for line in hazard.splitlines() if line.startswith("|")][2:]
        assert controls
        assert {control.split("|")[2].strip(" `") for control in controls} <= tests


def test_links_between_pages_lead_somewhere():
    for page in (ROOT / "README.md", *(ROOT / "docs").glob("*.md")):
        for target in re.findall(r"\]\(([^)#]+)", read(page)):
            assert (page.parent / target).exists(), (page.name, target)


def test_the_api_example_works(client):
    body = re.search(r"-d '(.*?)'", read(ROOT / "docs/api.md"), re.S)[1]
    assert client.post("/api/v1/assess", content=body).json()["pathways"]["ukls"]["next_ct_due"] == "2026-04-05"
