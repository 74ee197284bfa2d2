import csv
import io
import resource
import signal
import subprocess
import time

import psutil
import pytest

from app.settings import current_site
from app.worklist.page_jobs import score_upload
from tests.serving import COMMAND
from tests.worklist.sheets import SAMPLE, upload

OLD = b"last week's results"


def score(*arguments, **options):
    return subprocess.run([COMMAND, "score", *arguments], capture_output=True, encoding="utf-8", **options)


@pytest.fixture
def long_list(tmp_path):
    """Long enough to be shared among processes, with each person's rows far apart."""
    rows = (
        f"P{n},1,{day},solid,{volume + n % 97}\n"
        for day, volume in (("15/1/26", 100), ("16/4/26", 130))
        for n in range(15_000)
    )
    (source := tmp_path / "in.csv").write_text(
        "participant_id,nodule_id,date,type,volume_mm3\n" + "".join(rows) + "Total\n"
    )
    return source


def test_several_processes_write_what_one_does(long_list):
    target = long_list.with_name("out.csv")
    assert score(long_list, "-o", target).returncode == 0
    assert target.read_bytes() == score_upload(upload(long_list.read_bytes()), current_site(), "csv")


def test_options_answer_the_questions_and_override_a_saved_mapping(tmp_path):
    text = "MRN,When,Size\nA,1/12/2026,0.6\nA,4/10/2026,0.9\n"
    refused = score("-", input=text)
    assert (refused.returncode, refused.stdout) == (2, "")
    assert all(
        option in refused.stderr for option in ("--map When=date", "--map Size=long_axis_mm", "--assume type=solid")
    )
    (saved := tmp_path / "mapping.json").write_text(
        '{"columns": {"When": "date", "Size": ""}, "assume": {"type": "solid"}}'
    )
    done = score(
        "-",
        "--mapping",
        saved,
        "--map",
        "Size=long_axis_mm:cm",
        "--assume",
        "nodule_id=1",
        "--dates",
        "month-first",
        input=text,
    )
    assert [row["participant_action"] for row in csv.DictReader(io.StringIO(done.stdout))] == ["refer", "refer"]
    assert "Assumed: dates are month first; type is solid;" in done.stderr


@pytest.mark.parametrize("name", ["out.xls", "out.ods", "out"])
def test_an_unsupported_extension_is_refused(tmp_path, name):
    done = score("-", "-o", tmp_path / name, input=SAMPLE)
    assert (done.returncode, "must end in .csv or .xlsx" in done.stderr, list(tmp_path.iterdir())) == (2, True, [])


@pytest.mark.parametrize("name", ["out.csv", "out.xlsx"])
def test_a_full_disk_keeps_the_old_output(tmp_path, name):
    (target := tmp_path / name).write_bytes(OLD)
    done = score(
        "-", "-o", target, input=SAMPLE, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))
    )
    assert (done.returncode, target.read_bytes(), list(tmp_path.iterdir())) == (2, OLD, [target])
    assert f"{target}: File too large" in done.stderr


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_stopping_the_command_midway_keeps_the_old_output_and_leaves_no_process(long_list, stop):
    (target := long_list.with_name("out.csv")).write_bytes(OLD)
    with psutil.Popen([COMMAND, "score", long_list, "-o", target], stderr=subprocess.DEVNULL) as process:
        while not any(partial.stat().st_size for partial in target.parent.glob(".*.partial")):
            assert process.poll() is None
            time.sleep(0.005)
        helpers = process.children(recursive=True)
        process.send_signal(stop)
        status = process.wait()
    assert target.read_bytes() == OLD
    if stop != signal.SIGKILL:
        assert (status, list(target.parent.glob(".*"))) == (2, [])
    _, left = psutil.wait_procs(helpers, timeout=3)
    assert [helper for helper in left if helper.status() != psutil.STATUS_ZOMBIE] == []


def test_a_new_output_keeps_the_old_ones_permissions(tmp_path):
    (target := tmp_path / "out.csv").touch(0o600)
    assert score("-", "-o", target, input=SAMPLE).returncode == 0
    assert (target.stat().st_mode & 0o777, b"refer" in target.read_bytes()) == (0o600, True)
