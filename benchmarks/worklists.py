"""Worklists"""

import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median

import httpx2
import psutil

from benchmarks.inputs import case, worklist_csv, worklist_rows
from benchmarks.load import timed
from tests.serving import COMMAND, serving
from tests.worklist.sheets import as_xlsx


def command(*arguments):
    """Seconds from start to exit, and the most memory seen, in MB."""
    started, peak = time.perf_counter(), 0
    with psutil.Popen([COMMAND, *arguments], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        while process.status() != psutil.STATUS_ZOMBIE:
            peak = max(peak, process.memory_info().rss)
            time.sleep(0.02)
        assert process.wait() == 0
    return time.perf_counter() - started, peak / 1e6


def run():
    with tempfile.TemporaryDirectory() as folder:
        for rows, kind in ((15, "csv"), (100_000, "csv"), (1_000_000, "csv"), (50_000, "xlsx")):
            source = Path(folder, f"in.{kind}")
            source.write_bytes(worklist_csv(rows) if kind == "csv" else as_xlsx(worklist_rows(rows)))
            seconds, memory = command("score", source, "-o", Path(folder, f"out.{kind}"))
            rate = f", {rows / seconds:,.0f} rows a second" if rows > 1000 else ""
            yield f"Command: {rows:,} rows, {kind} in and out", f"{seconds:.2f} s{rate}, {memory:,.0f} MB"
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
