"""Scores a sheet a batch of participants at a time, on several cores if asked, and gives its lines in order."""

import gc
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from dataclasses import dataclass
from itertools import chain

from app.entry.cases import Site
from app.worklist import grouping
from app.worklist.mapping import ColumnMapping
from app.worklist.results import results_by_row
from app.worklist.rows import Sheet
from app.worklist.table import Table
from app.worklist.writing import Writer

PARTICIPANTS_IN_BATCH = 1000
WORTH_SHARING = 10_000  # rows: with fewer, starting the processes takes longer than it saves
COLLECT_AFTER = 100_000  # new objects: at the default, a large table is walked again and again
MOST_PROCESSES = 8
Line = tuple[str, str]  # as it is written, and why it was refused


@dataclass(slots=True)
class Batch:
    table: Table
    mapping: ColumnMapping
    positions: list[int]  # of its rows, in the whole sheet


def scored_lines(sheet: Sheet, site: Site, writer: Writer, *, share: bool = False) -> Iterator[Line]:
    """A line waits only until those above it are scored."""
    table, cores = sheet.table, min(os.cpu_count() or 1, MOST_PROCESSES)
    if share and cores > 1 and len(table.rows) >= WORTH_SHARING:
        scored = _shared_out(_batches(sheet), site, writer, cores)
    else:
        scored = (_score(batch, site, writer) for batch in _batches(sheet))
    waiting = {at: (writer.line(at, table.rows[at], {}), "") for at in table.unscored}
    position = 0
    for lines in chain(scored, [{}]):
        waiting |= lines
        while position in waiting:
            yield waiting.pop(position)
            position += 1


def _batches(sheet: Sheet) -> Iterator[Batch]:
    table, people = sheet.table, grouping.participants(sheet)
    for start in range(0, len(people), PARTICIPANTS_IN_BATCH):
        positions = list(chain.from_iterable(people[start : start + PARTICIPANTS_IN_BATCH]))
        rows, numbers = [table.rows[at] for at in positions], [table.numbers[at] for at in positions]
        yield Batch(Table(table.header, rows, numbers, table.traits), sheet.mapping, positions)


def _score(batch: Batch, site: Site, writer: Writer) -> dict[int, Line]:
    rows, positions = batch.table.rows, batch.positions
    scored = list(results_by_row(Sheet(batch.table, batch.mapping), site))
    return {
        positions[at]: (writer.line(positions[at], rows[at], results), results.get("error", ""))
        for at, results in scored
    }


def _shared_out(batches: Iterable[Batch], site: Site, writer: Writer, cores: int) -> Iterator[dict[int, Line]]:
    """Only a few batches are sent ahead, so that the file is never in memory twice."""
    with ProcessPoolExecutor(cores, multiprocessing.get_context("spawn"), _start_helper) as pool:
        sent: deque[Future[dict[int, Line]]] = deque()
        for batch in batches:
            sent.append(pool.submit(_score, batch, site, writer))
            if len(sent) > 2 * cores:
                yield sent.popleft().result()
        while sent:
            yield sent.popleft().result()


def _start_helper() -> None:
    """The parent answers Ctrl-C. If it is killed outright, its helpers must not wait for ever."""

    def exit_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
        os._exit(2)

    gc.set_threshold(COLLECT_AFTER)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=exit_with_parent, daemon=True).start()
