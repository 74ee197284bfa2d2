"""Sends prepared requests over keep-alive connections on loopback, at little cost to the client."""

import asyncio
import itertools
import json
import re
import time
from urllib.parse import urlencode, urlsplit

LENGTH = re.compile(rb"content-length: (\d+)")


def request(path, body=b"", kind="application/json", method="POST"):
    head = f"{method} {path} HTTP/1.1\r\nhost: localhost\r\ncontent-type: {kind}\r\ncontent-length: {len(body)}\r\n\r\n"
    return head.encode() + body


def json_request(path, value):
    return request(path, json.dumps(value).encode())


def form_request(path, form):
    return request(path, urlencode(form).encode(), "application/x-www-form-urlencoded")


def per_second(address, requests, *, seconds=600, most=10**7, connections=8):
    supply, sent = itertools.cycle(requests), 0

    async def client(deadline):
        nonlocal sent
        reader, writer = await asyncio.open_connection("127.0.0.1", urlsplit(address).port)
        while time.perf_counter() < deadline and sent < most:
            sent += 1
            writer.write(next(supply))
            head = await reader.readuntil(b"\r\n\r\n")
            assert head.startswith(b"HTTP/1.1 200"), head
            await reader.readexactly(int(LENGTH.search(head)[1]))
        writer.close()

    async def clients():
        started = time.perf_counter()
        await asyncio.gather(*(client(started + seconds) for _ in range(connections)))
        return sent / (time.perf_counter() - started)

    return asyncio.run(clients())


def timed(work, *arguments, **options):
    started = time.perf_counter()
    result = work(*arguments, **options)
    return time.perf_counter() - started, result
