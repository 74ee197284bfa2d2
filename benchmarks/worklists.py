"""Worklists"""

import contextlib
import os
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median

import httpx2
import psutil

from benchmarks.inputs import case, wide_rows, worklist_csv, worklist_rows
from benchmarks.load import timed
from tests.serving import COMMAND, serving
from tests.worklist.sheets import as_csv, as_xlsx

# Another release's nodule-desk, to be timed in the same run.
BASELINE = os.environ.get("NODULE_DESK_BASELINE")


def memory_of(process):
    with contextlib.suppress(psutil.Error):
        return sum(one.memory_info().rss for one in (process, *process.children(recursive=True)))
    return 0


def command(*arguments, program=COMMAND):
    """Seconds from start to exit, and the most memory seen in all its processes, in MB."""
    started, peak = time.perf_counter(), 0
    with psutil.Popen([program, *arguments], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        while process.status() != psutil.STATUS_ZOMBIE:
            peak = max(peak, memory_of(process))
            time.sleep(0.02 if time.perf_counter() - started < 1 else 0.1)
        assert process.wait() == 0
    return time.perf_counter() - started, peak / 1e6


def run():
    with tempfile.TemporaryDirectory() as folder:
        for rows, kind in ((15, "csv"), (100_000, "csv"), (1_000_000, "csv"), (50_000, "xlsx")):
            source = Path(folder, f"in.{kind}")
            source.write_bytes(worklist_csv(rows) if kind == "csv" else as_xlsx(worklist_rows(rows)))
            arguments = ("score", source, "-o", Path(folder, f"out.{kind}"))
            seconds, memory = command(*arguments)
            rate = f", {rows / seconds:,.0f} rows a second" if rows > 1000 else ""
            result = f"{seconds:.2f} s{rate}, {memory:,.0f} MB"
            if BASELINE:
                before, memory = command(*arguments, program=BASELINE)
                result += f"; {before / seconds:.2f}× the baseline’s rate ({before:.2f} s, {memory:,.0f} MB)"
            yield f"Command: {rows:,} rows, {kind} in and out", result
    with (
        serving() as (address, _),
        httpx2.Client(base_url=address, timeout=200) as client,
        ThreadPoolExecutor() as pool,
    ):
        files = {"file": ("list.csv", worklist_csv(50_000))}
        upload = pool.submit(timed, httpx2.post, address + "worklist", files=files, data={"kind": "xlsx"}, timeout=200)
        waits = []
        while not upload.done():
            waits.append(1000 * timed(client.post, "api/v1/assess", json=case())[0])
            time.sleep(0.02)
        seconds, response = upload.result()
        response.raise_for_status()
        yield "Server: 50,000 rows in, xlsx out", f"{seconds:.1f} s"
        yield "Another user’s assessment meanwhile", f"median {median(waits):.0f} ms, slowest {max(waits):.0f} ms"
        for name, data in (("csv", as_csv(wide_rows(200)).encode()), ("xlsx", as_xlsx(wide_rows(100)))):
            read, listed = timed(client.post, "worklist/read", files={"file": (f"wide.{name}", data)})
            listed = listed.raise_for_status().json()
            sent = {key: listed[key] for key in ("header", "traits", "mapping")}
            sent |= {key: [one for line in listed["cases"] for one in line[key]] for key in ("rows", "numbers")}
            seconds, response = timed(client.post, "worklist/download/xlsx", json=sent)
            response.raise_for_status()
            size = f"{len(listed['header'])} columns of {name}, {len(data) / 2**20:.0f} MB"
            yield f"Server: 50,000 rows and {size}", f"listed in {read:.1f} s, downloaded as xlsx in {seconds:.1f} s"
