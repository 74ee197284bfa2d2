"""Reading a report"""

from statistics import median

from benchmarks.inputs import report
from benchmarks.load import form_request, json_request, per_second, request
from tests.extraction import dicom_files
from tests.serving import serving

TURNS = 9


def scanner_file(nodules):
    groups = [dicom_files.nodule(dicom_files.size(value=5 + n % 9), label=f"Nodule {n}") for n in range(nodules)]
    return request("/api/v1/read", dicom_files.written(dicom_files.document(*groups)), "application/dicom")


def run():
    loads = {
        "API: three nodules": lambda: json_request("/api/v1/read", {"text": report(3)}),
        "Page: three nodules": lambda: form_request("/", {"action": "read", "pasted": report(3)}),
        "API: 95 kB of report": lambda: json_request("/api/v1/read", {"text": report(900)[:95_000]}),
        "API: 25 kB of nothing but sizes": lambda: json_request("/api/v1/read", {"text": "nodule " + "5 mm " * 5000}),
        "API: 95 kB of nothing but sizes": lambda: json_request("/api/v1/read", {"text": "nodule " + "5 mm " * 19_000}),
        "API: DICOM SR, three nodules": lambda: scanner_file(3),
        "API: DICOM SR, 100 nodules": lambda: scanner_file(100),
    }
    with serving() as (address, _):
        for name, make in loads.items():
            rates = [per_second(address, [make()], most=1, connections=1) for _ in range(TURNS)]
            yield name, f"median {1000 / median(rates):,.0f} ms"
