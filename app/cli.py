"""The nodule-desk command."""

import argparse
import json
import os
import signal
import sys
import traceback
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from app import __version__
from app.entry.problems import Unreadable
from app.settings import PROFILE_VARIABLE, current_site, site_profile

if TYPE_CHECKING:
    from app.worklist.mapping import ColumnMapping

SCORE_EXITS = (
    "Exit status: 0 if every row was scored, 1 if some were refused, 2 if the file was or nothing was written."
)


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    if options.site:
        os.environ[PROFILE_VARIABLE] = str(options.site)  # where the server's workers will find it too
    try:
        site_profile()
        status: int = options.run(options)
    except Unreadable as error:
        print(error.message, file=sys.stderr)
        return 2
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains again as it exits
        return 2
    except OSError as error:
        print(f"{error.filename or 'nodule-desk'}: {error.strerror}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("Interrupted.", file=sys.stderr)
        return 2
    except Exception as error:  # Python's own status, 1, would pass for "some rows were refused"
        print(
            *traceback.format_tb(error.__traceback__),
            f"nodule-desk failed: {type(error).__name__}",
            sep="",
            file=sys.stderr,
        )
        return 2
    return status


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="nodule-desk", description="A calculator for lung nodules found on CT.")
    parser.add_argument("--version", action="version", version=f"Nodule Desk {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    serve = commands.add_parser("serve", help="serve the calculator")
    serve.add_argument("--host", default="127.0.0.1", help="address to listen on (default: %(default)s)")
    serve.add_argument("--port", type=_between(0, 65535), default=8000, help="default: %(default)s")
    serve.add_argument("--workers", type=_between(1, 256), default=1, help="default: %(default)s")
    serve.set_defaults(run=_serve)

    score = commands.add_parser("score", help="score a worklist", epilog=SCORE_EXITS)
    _add_reading_options(score)
    score.add_argument(
        "-o", "--output", type=Path, metavar="OUT", help=".xlsx or .csv (default: CSV on standard output)"
    )
    score.set_defaults(run=_score)

    validate = commands.add_parser("validate", help="check the models on a worklist with a cancer column")
    _add_reading_options(validate)
    validate.add_argument("--json", action="store_true", help="print every figure as JSON")
    validate.add_argument("-o", "--output", type=Path, metavar="OUT", help="also write the printable report, as HTML")
    validate.set_defaults(run=_validate)

    examples = commands.add_parser("examples", help="print every named example with its answer at this site")
    examples.set_defaults(run=_examples)

    for command in commands.choices.values():
        command.add_argument("--site", type=Path, metavar="FILE", help=f"the site profile, or ${PROFILE_VARIABLE}")
    return parser


def _add_reading_options(command: argparse.ArgumentParser) -> None:
    command.add_argument("file", type=Path, metavar="FILE", help="CSV, TSV, xlsx, xls or ods, or - for standard input")
    answers = command.add_argument_group("how to read it")
    answers.add_argument(
        "--map",
        type=_pair,
        action="append",
        default=[],
        metavar="HEADING=name",
        help="what a column is; name:unit fixes its unit, and no name ignores it",
    )
    answers.add_argument(
        "--assume",
        type=_pair,
        action="append",
        default=[],
        metavar="name=value",
        help="an absent column, or its blanks; nodule_id=1 joins a person's rows, and nodule_id=row keeps them apart",
    )
    answers.add_argument("--dates", choices=("day-first", "month-first"), help="how dates are written")
    answers.add_argument("--sheet", metavar="NAME", help="which sheet of a workbook to read")
    answers.add_argument("--mapping", type=Path, metavar="FILE", help="all of those, as saved from the page")


def _pair(text: str) -> tuple[str, str]:
    before, equals, after = text.rpartition("=")
    if not (before and equals):
        raise argparse.ArgumentTypeError("must have an = between its two parts")
    return before, after


def _mapping(options: argparse.Namespace) -> "ColumnMapping":
    """An option overrides the saved mapping."""
    from app.worklist.mapping import NO_ANSWERS, checked_mapping, read_mapping

    saved = read_mapping(options.mapping.read_bytes()) if options.mapping else NO_ANSWERS
    answers = {"columns": saved.columns | dict(options.map), "assume": saved.assume | dict(options.assume)}
    return checked_mapping(answers | {"dates": options.dates or saved.dates, "sheet": options.sheet or saved.sheet})


def _interrupt_when_told_to_stop() -> None:
    """So that a half-written file is cleared away."""
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), signal.default_int_handler)


def _between(low: int, high: int) -> Callable[[str], int]:
    def whole_number(text: str) -> int:
        if not (text.isdecimal() and low <= int(text) <= high):
            raise argparse.ArgumentTypeError(f"must be a whole number from {low} to {high}")
        return int(text)

    return whole_number


def _serve(options: argparse.Namespace) -> int:
    import uvicorn  # each command loads only what it needs

    uvicorn.run(
        "app.web.server:app",
        host=options.host,
        port=options.port,
        workers=options.workers,
        access_log=False,
        server_header=False,
        proxy_headers=False,
        ws="none",
    )
    return 0


def _score(options: argparse.Namespace) -> int:
    _interrupt_when_told_to_stop()
    from app.worklist.command import score_file

    return score_file(options.file, options.output, _mapping(options), current_site())


def _validate(options: argparse.Namespace) -> int:
    _interrupt_when_told_to_stop()
    from app.audit import findings, report, wording
    from app.worklist.command import check_target, open_sheet
    from app.worklist.whole_file import replacing

    check_target(options.file, options.output, (".html", ".htm"))
    site = current_site()
    audit = findings.audit(open_sheet(options.file, _mapping(options), site, with_outcomes=True), site)
    if options.output:
        with replacing(options.output) as out:
            out.write(report.report_html(audit, site, standalone=True).encode())
    text = json.dumps(audit, indent=2, allow_nan=False) if options.json else wording.as_text(audit)
    sys.stdout.buffer.write(f"{text}\n".encode())
    return 0


def _examples(options: argparse.Namespace) -> int:
    from app.examples.acceptance import acceptance_text

    sys.stdout.buffer.write(f"{acceptance_text(site_profile())}\n".encode())
    return 0
