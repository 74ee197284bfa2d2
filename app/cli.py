"""The nodule-desk command."""

import argparse
import json
import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from app import __version__
from app.entry.problems import Unreadable
from app.settings import current_site

SCORE_EXITS = "Exit status: 0 if every row was scored, 1 if some were refused, 2 if the file was."


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    try:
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
    score.add_argument("file", type=Path, metavar="FILE", help="CSV, TSV or xlsx, or - for standard input")
    score.add_argument(
        "-o", "--output", type=Path, metavar="OUT", help=".xlsx or CSV (default: CSV on standard output)"
    )
    score.set_defaults(run=_score)

    validate = commands.add_parser("validate", help="check the models on a worklist with a cancer column")
    validate.add_argument("file", type=Path, metavar="FILE", help="CSV, TSV or xlsx, or - for standard input")
    validate.add_argument("--json", action="store_true", help="print every figure as JSON")
    validate.add_argument("-o", "--output", type=Path, metavar="OUT", help="also write the printable report, as HTML")
    validate.set_defaults(run=_validate)
    return parser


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
    from app.worklist.command import score_file

    return score_file(options.file, options.output, current_site())


def _validate(options: argparse.Namespace) -> int:
    from app.audit import findings, report, wording
    from app.worklist.command import open_sheet

    site = current_site()
    audit = findings.audit(open_sheet(options.file, options.output), site)
    if options.output:
        options.output.write_text(report.report_html(audit, site, standalone=True), encoding="utf-8")
    text = json.dumps(audit, indent=2, allow_nan=False) if options.json else wording.as_text(audit)
    sys.stdout.buffer.write(f"{text}\n".encode())
    return 0
