"""Start-up, memory and refusals"""

import time

import httpx2
import psutil

from benchmarks.inputs import case
from benchmarks.load import form_request, json_request, per_second, timed
from benchmarks.requests import whole_form
from tests.serving import serving


def run():
    cases = [case(1, 2) for _ in range(25_000)]
    requests = [
        one
        for values in cases
        for one in (json_request("/api/v1/assess", values), form_request("/live", whole_form(values)))
    ]
    started = time.perf_counter()
    with serving() as (address, process), httpx2.Client(base_url=address) as client:
        yield "Start to a healthy /healthz", f"{time.perf_counter() - started:.2f} s"
        resident = []
        for count in (2000, 50_000, 50_000):
            per_second(address, requests, most=count)
            resident.append(f"{psutil.Process(process.pid).memory_info().rss / 1e6:.1f}")
        yield "Resident after warming up, then 50,000 and 100,000 more requests", f"{', '.join(resident)} MB"
        for name, path, options in (
            ("a 10 MB body", "api/v1/assess", {"content": bytes(10**7)}),
            ("JSON nested 200,000 deep", "api/v1/assess", {"content": b'{"nodules":' + b"[" * 200_000}),
            (
                "a worklist of 1,000,000 rows",
                "worklist/read",
                {"files": {"file": ("a.csv", b"type,volume\n" + b"solid,90\n" * 10**6)}},
            ),
        ):
            seconds, response = timed(client.post, path, **options)
            assert response.status_code in (413, 422)
            yield f"Refusing {name}", f"{1000 * seconds:,.0f} ms"
