import os
import platform
import sys

from benchmarks import audit, browser, register, reports, requests, resources, worklists

PARTS = {
    module.__name__.rpartition(".")[2]: module
    for module in (requests, browser, reports, worklists, audit, register, resources)
}

if unknown := set(sys.argv[1:]) - PARTS.keys():
    sys.exit(f"Unknown part: {', '.join(unknown)}. Choose from: {', '.join(PARTS)}.")
print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
for name in sys.argv[1:] or PARTS:
    print(f"\n### {PARTS[name].__doc__}\n\n| Measure | Result |\n|---|---|")
    for measure, result in PARTS[name].run():
        print(f"| {measure} | {result} |", flush=True)
