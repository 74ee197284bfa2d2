import gc
import io
import json
import re
import subprocess
import sys
import uuid
import zipfile
from pathlib import Path

import httpx2
import pytest

from app.examples.cases import case, nodule, solid
from tests.cases import MAN
from tests.serving import serving
from tests.web.pages import as_form
from tests.worklist.sheets import SAMPLE, SAMPLE_ROWS, as_xlsx
from tests.worklist.workbooks import as_ods

JSON = {"content-type": "application/json"}
PAGES = ["/", "/clinic", "/worklist", "/audit", "/methods", "/docs"]
# Loaded by the server and its job processes. It reports any file opened for writing, and any outgoing connection.
WATCHER = """
import os, sys
report = os.open(os.environ["WATCH_REPORT"], os.O_WRONLY | os.O_APPEND | os.O_CREAT)
os.write(report, b"watching\\n")
def watch(event, details):
    writes = event == "open" and details[2] & (os.O_WRONLY | os.O_RDWR) and not isinstance(details[0], int)
    if (writes and details[0] != os.devnull) or event == "socket.connect":
        os.write(report, f"{event} {details}\\n".encode())
sys.addaudithook(watch)
"""


def use_every_calculation(client, secret):
    values = case(nodule(solid(120, 0, 7), solid(140, 91, 7), label=secret), person=MAN, reference=secret)
    responses = [client.post(f"/api/v1/{path}", json=values) for path in ("assess", "eligibility")]
    responses += [
        client.post(path, data=as_form(values)) for path in ("/", "/live", "/save", "/print", "/print-check", "/clinic")
    ]
    responses += [client.post("/live", data=dict.fromkeys(as_form(values), secret))]
    held = {"header": ["label", "type", secret], "rows": [[secret, secret, secret]], "numbers": [2]}
    responses += [client.post(f"/worklist/{path}", json=held) for path in ("case", "open", "correct")]
    assert all(response.status_code < 500 for response in responses)
    assert all(response.headers["cache-control"] == "no-store" for response in responses)


def test_no_input_reaches_a_log_the_disk_or_another_host(tmp_path):
    secret, report, log = uuid.uuid4().hex, tmp_path / "report", tmp_path / "log"
    (tmp_path / "sitecustomize.py").write_text(WATCHER)
    env = {"PYTHONPATH": str(tmp_path), "WATCH_REPORT": str(report), "PYTHONDONTWRITEBYTECODE": "1"}
    large = "type,volume_mm3,cancer,note\n" + f"solid,90,no,{secret * 40}\n" * 2000  # over Starlette's 1 MB spool
    with (
        log.open("wb") as output,
        serving(env=env, stdout=output, stderr=output) as (address, _),
        httpx2.Client(base_url=address, timeout=60) as client,
    ):
        use_every_calculation(client, secret)
        for path in ("/worklist", "/worklist/read", "/audit"):
            assert client.post(path, files={"file": (f"{secret}.csv", large)}).status_code == 200
        assert client.post("/worklist", files={"file": ("a.xlsx", as_xlsx(SAMPLE_ROWS))}).status_code == 200
        errors = [
            client.get(f"/{secret}?{secret}"),
            client.post("/api/v1/assess", json={"participant": {"age": secret}}),
            client.post("/", content=secret, headers={"content-type": "multipart/form-data; boundary=x"}),
            client.post("/worklist/download/csv", content=secret),
        ]
    assert [(response.status_code, secret in response.text) for response in errors] == [
        *((404, False), (422, False), (400, False), (422, False))
    ]
    assert secret not in log.read_text()
    assert set(report.read_text().splitlines()) == {"watching"}
    assert report.read_text().count("watching") >= 2


def test_no_input_stays_in_memory(client):
    secret = uuid.uuid4().hex
    use_every_calculation(client, secret)
    client.get("/healthz")
    gc.collect()
    holders = [held for holder in gc.get_objects() for held in (holder, *gc.get_referents(holder))]
    texts = [text for holder in holders for text in gc.get_referents(holder) if type(text) is str]
    assert [text for text in texts if secret in text and text is not secret] == []


def test_a_failure_gives_no_result_and_logs_no_input(client, monkeypatch, caplog):
    def fail(case, site):
        raise ValueError(case.reference)

    monkeypatch.setattr("app.web.api.summarise", fail)
    secret = uuid.uuid4().hex
    response = client.post("/api/v1/assess", json={"reference": secret})
    assert (response.status_code, response.headers["cache-control"]) == (500, "no-store")
    assert "ValueError" in caplog.text
    assert secret not in response.text + caplog.text


@pytest.mark.parametrize("path", [*PAGES, "/openapi.json", "/healthz", "/missing"])
def test_security_headers(client, path):
    headers = client.get(path).headers
    assert "default-src 'none'" in headers["content-security-policy"]
    assert "unsafe" not in headers["content-security-policy"]
    assert (headers["x-content-type-options"], headers["referrer-policy"]) == ("nosniff", "no-referrer")
    assert headers["cache-control"] == "no-store"
    assert "set-cookie" not in headers


@pytest.mark.parametrize("path", PAGES)
def test_every_page_states_its_status_and_works_under_a_path_prefix(client, path):
    page = client.get(path).text
    assert "Decision support for clinicians. Not a UKCA-marked" in page
    addresses = re.findall(r'(?:href|src|action|hx-post)="([^"]*)"', page)
    assert addresses
    assert [address for address in addresses if address.startswith("/") or "//" in address] == []


def understated_bomb():
    """Its directory claims 100 bytes for a part of 300 MB."""
    with zipfile.ZipFile(out := io.BytesIO(as_xlsx(SAMPLE_ROWS)), "a", zipfile.ZIP_DEFLATED, compresslevel=1) as packed:
        packed.writestr("xl/sharedStrings2.xml", bytes(300_000_000))
        packed.filelist[-1].file_size = 100
    return out.getvalue()


def test_oversized_and_nested_bodies_are_refused_under_a_memory_cap():
    capped = "import resource as r, app.cli; r.setrlimit(r.RLIMIT_DATA, (400 * 2**20,) * 2); app.cli.main()"
    with (
        serving(sys.executable, "-c", capped, "serve") as (address, _),
        httpx2.Client(base_url=address, timeout=60) as client,
    ):
        for path, options, status in (
            ("/api/v1/assess", {"content": b" " * (512 * 1024 - 2) + b"{}"}, 200),
            ("/api/v1/assess", {"content": b" " * (512 * 1024 - 1) + b"{}"}, 413),
            ("/api/v1/assess", {"content": (bytes(2**20) for _ in range(500))}, 413),
            ("/api/v1/assess", {"content": b'{"nodules":' + b"[" * 400_000}, 422),
            ("/api/v1/assess", {"json": {"nodules": [{}] * 100_000}}, 422),
            ("/api/v1/assess", {"json": dict.fromkeys(range(30_000))}, 422),
            ("/live", {"content": b"a=&" * 100_000}, 400),
            ("/worklist", {"content": b"a=" + b"%41" * 10**6}, 413),
            ("/live", {"data": {"nodules.99.label": "x"}}, 422),
            ("/worklist/case", {"content": b'{"rows":' + b"[" * 400_000, "headers": JSON}, 400),
            ("/worklist/read", {"files": {"file": ("a.csv", bytes(21 * 2**20))}}, 413),
            ("/worklist/read", {"files": {"file": ("a.xlsx", understated_bomb())}}, 422),
            ("/worklist/read", {"files": {"file": ("a.ods", as_ods([["type"], ["solid"]], repeat=10**9))}}, 422),
            ("/worklist/read", {"files": {"file": ("a.csv", SAMPLE)}}, 200),
        ):
            response = client.post(path, **options)
            assert (path, response.status_code) == (path, status)
            assert status != 413 or "The limit is" in response.json()["errors"][0]["message"]


def test_too_many_saved_cases_are_refused_for_that_reason(client):
    files = [("file", (f"{n}.json", b"{}")) for n in range(1001)]
    assert "At most 1,000 saved cases" in client.post("/worklist/read", files=files).json()["errors"][0]["message"]


def test_past_the_queues_limit_a_job_is_refused(client, monkeypatch):
    monkeypatch.setattr("app.web.jobs.MOST_WAITING", 0)
    assert client.post("/worklist/read", files={"file": ("a.csv", SAMPLE)}).json()["errors"][0]["code"] == "busy"


def test_the_server_loads_no_numpy_scipy_or_pydicom():
    probe = "import json, sys, app.web.server; print(json.dumps(list(sys.modules)))"
    loaded = json.loads(subprocess.run([sys.executable, "-c", probe], capture_output=True, check=True).stdout)
    assert not {"numpy", "scipy", "pydicom"} & set(loaded)


def test_schemathesis_finds_no_500_and_no_accepted_nonsense(server, tmp_path):
    checks = "not_a_server_error,status_code_conformance,response_schema_conformance,negative_data_rejection"
    command = [Path(sys.executable).with_name("schemathesis"), "run", server + "openapi.json", "--url", server]
    command += ["--checks", checks, "--seed", "7", "--max-examples", "60", "--generation-database", "none"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
    assert "Tested: 4" in done.stdout
