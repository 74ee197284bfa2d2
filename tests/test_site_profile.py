import os
import subprocess

import httpx2
import pytest

from app.entry.problems import Unreadable
from app.entry.profile import read_profile
from app.examples import SITUATIONS
from app.examples.cases import one, solid
from tests.serving import COMMAND, serving

WHOLE = """name = "Example Lung Health Check, Ynys Môn"
address = '''
1 Example Road
Exampleton
'''
phone = "01632 960000"
bts_binds = false
screening_months = 12
contact_days = 7
nhs_numbers = true
teams = ["Nurses", "Radiology"]
exclusions = ["Cannot lie flat"]
letter_footer = "An example footer."

[guideline]
incidental = "ukls"
"""
BTS_WOULD_REFER = one(solid(420, 0, 13), spiculated=True)


@pytest.fixture
def profile(tmp_path):
    (tmp_path / "site.toml").write_text(WHOLE, encoding="utf-8")
    return tmp_path / "site.toml"


def run(*arguments, stdin="", **env):
    command = [COMMAND, *map(str, arguments)]
    return subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8", env=os.environ | env, timeout=60)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_every_key_is_read_as_an_editor_saves_it(encoding):
    read = read_profile(WHOLE.replace("\n", "\r\n").encode(encoding))
    assert (read.name[-8:], read.address) == ("Ynys Môn", ["1 Example Road", "Exampleton"])
    assert (read.policy.screening, read.policy.incidental, read.policy.backed) == ("ukls", "ukls", ())


def test_an_empty_profile_has_the_usual_settings():
    read = read_profile(b"# nothing yet\n")
    assert (read.screening_months, read.contact_days, read.policy.backed) == (24, 14, ("ukls",))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("bts_bind = false", "bts_bind is not a setting. Did you mean bts_binds?"),
        ("[guideline]\nscreenig = 'bts'", "Did you mean guideline.screening?"),
        ("[guideline]\nbts_binds = false", "bts_binds is under [guideline]. Move it above"),
        ("zzz = 1", "They are: name, address"),
        ("guideline = 'bts'", "guideline must be a table"),
        ("guideline.screening = 'nice'", "guideline.screening must be one of: ukls, bts"),
        ("bts_binds = 'no'", "bts_binds must be true or false"),
        ("screening_months = 0", "from 1 to 60"),
        ("screening_months = 61", "from 1 to 60"),
        ("phone = 1632960000", "phone must be text in quotes"),
        ("teams = [1, 2]", "teams must be a list of texts"),
        ("name = Example", "not valid TOML"),
        pytest.param("teams = " + "[" * 5000, "not valid TOML", id="deep"),
        pytest.param("#" * 70_000, "over 64 kB", id="large"),
    ],
)
def test_a_fault_names_its_key_and_cause(text, message):
    with pytest.raises(Unreadable) as refusal:
        read_profile(text.encode())
    assert message in refusal.value.message


@pytest.mark.parametrize("command", [("serve", "--port", 0), ("score", "-"), ("validate", "-"), ("examples",)])
def test_a_misspelt_key_or_a_missing_file_stops_every_command(profile, command):
    profile.write_text("bts_bind = false")
    misspelt, missing = run(*command, "--site", profile), run(*command, NODULE_DESK_SITE="nowhere.toml")
    assert (misspelt.returncode, missing.returncode) == (2, 2)
    assert "Did you mean bts_binds?" in misspelt.stderr
    assert missing.stderr.startswith("nowhere.toml: No such file")


def test_every_worker_follows_the_profile(profile):
    with serving(COMMAND, "serve", "--workers", "2", "--site", str(profile)) as (address, _):
        answers = [httpx2.post(address + "api/v1/assess", json=BTS_WOULD_REFER).json() for _ in range(6)]
    assert {answer["recommendation"]["action"] for answer in answers} == {"ct"}


def test_the_guideline_variable_overrides_the_profile(profile):
    rows = "type,volume_mm3,setting\nsolid,60,incidental\n"
    assert "then at 12 months (UKLS)" in run("score", "-", "--site", profile, stdin=rows).stdout
    assert "Discharge (BTS)" in run("score", "-", "--site", profile, stdin=rows, NODULE_DESK_GUIDELINE="bts").stdout


def test_the_examples_are_printed_with_the_sites_own_answers(profile):
    count = sum(len(some) for section in SITUATIONS.values() for some in section.values())
    assert f"\n0 of {count} answers differ" in run("examples").stdout
    own = run("examples", "--site", profile).stdout
    assert "named examples for Example Lung Health Check" in own
    assert "CT due 5 April 2021 (UKLS).\n    DIFFERS from the answer with no profile: Refer for PET-CT (BTS)." in own
