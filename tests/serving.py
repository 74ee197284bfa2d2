"""Starts a real server and a real browser, for the tests and the benchmarks."""

import contextlib
import os
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path

import httpx2

COMMAND = str(Path(sys.executable).with_name("nodule-desk"))
HOST = "desk.example.test"  # which the browser is told is this machine. Unlike loopback, it is no secure context


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextlib.contextmanager
def serving(*command, env=None, port=None, patience=60, **popen):
    """Yields the address and the process, once it answers."""
    port = port or free_port()
    command = [*(command or (COMMAND, "serve")), "--port", str(port)]
    with subprocess.Popen(command, env=os.environ | (env or {}), **{"stderr": subprocess.DEVNULL, **popen}) as process:
        try:
            wait_for(port, process, patience)
            yield f"http://127.0.0.1:{port}/", process
        finally:
            process.terminate()


def wait_for(port, process, patience=60):
    deadline = time.monotonic() + patience
    with httpx2.Client(trust_env=False) as client:
        while True:
            assert process.poll() is None and time.monotonic() < deadline, "the server did not start"
            with contextlib.suppress(httpx2.TransportError):
                return client.get(f"http://127.0.0.1:{port}/healthz")
            time.sleep(0.02)


def launch_chromium(playwright):
    on_path = shutil.which("chromium") or shutil.which("chromium-browser")
    return playwright.chromium.launch(
        executable_path=on_path,
        args=[
            "--disable-background-networking",
            "--disable-quic",
            "--no-proxy-server",
            f"--host-resolver-rules=MAP {HOST} 127.0.0.1",
        ],
    )
