"""The nodule-desk command."""

import argparse
import contextlib
import json
import os
import signal
import sys
import tempfile
import traceback
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from app import __version__
from app.entry.problems import Refusal, Unreadable
from app.settings import PROFILE_VARIABLE, REGISTER_VARIABLE, current_site, register_location, site_profile

if TYPE_CHECKING:
    from app.worklist.mapping import ColumnMapping

SCORE_EXITS = (
    "Exit status: 0 if every row was scored, 1 if some were refused, 2 if the file was or nothing was written."
)
IMPORT_EXITS = "Exit status: 0 if all was taken, 1 if some rows are listed for review, 2 if the file was refused."


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    if options.site:
        os.environ[PROFILE_VARIABLE] = str(options.site)  # where the server's workers will find it too
    if getattr(options, "register", None):
        os.environ[REGISTER_VARIABLE] = options.register
    try:
        site_profile()
        status: int = options.run(options)
    except Unreadable as error:
        print(error.message, file=sys.stderr)
        return 2
    except Refusal as refusal:
        print(*(problem.message for problem in refusal.problems), file=sys.stderr)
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

    serve = commands.add_parser("serve", help="serve the calculator, and the register if there is one")
    demo = commands.add_parser("demo", help="serve a throwaway register of fictional people")
    for command, run in ((serve, _serve), (demo, _demo)):
        command.add_argument("--host", default="127.0.0.1", help="address to listen on (default: %(default)s)")
        command.add_argument("--port", type=_between(0, 65535), default=8000, help="default: %(default)s")
        command.add_argument("--workers", type=_between(1, 256), default=1, help="default: %(default)s")
        command.set_defaults(run=run)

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

    register = commands.add_parser("register", help="look after the register")
    of_register = _add_register_commands(register)
    for command in (serve, *of_register):
        where = f"a SQLite file or a PostgreSQL URL, or ${REGISTER_VARIABLE}"
        command.add_argument("--register", metavar="DB", help=where)
    for command in {*commands.choices.values(), *of_register} - {register}:
        command.add_argument("--site", type=Path, metavar="FILE", help=f"the site profile, or ${PROFILE_VARIABLE}")
    return parser


def _add_register_commands(register: argparse.ArgumentParser) -> list[argparse.ArgumentParser]:
    register.set_defaults(run=_register)
    commands = register.add_subparsers(required=True, metavar="COMMAND", dest="command")
    user = commands.add_parser("add-user", help="add a user, and ask for their password")
    token = commands.add_parser("add-token", help="add an API token, and print it")
    for command in (user, token):
        command.add_argument("name", metavar="NAME")
        command.add_argument("--role", required=True, choices=("viewer", "member", "admin"))
    merge = commands.add_parser("import", help="merge a worklist, or saved cases", epilog=IMPORT_EXITS)
    merge.add_argument("--preview", action="store_true", help="say what would happen, and save nothing")
    _add_reading_options(merge, nargs="+")
    export = commands.add_parser("export", help="write every record as a worklist")
    export.add_argument("-o", "--output", type=Path, metavar="OUT", required=True, help=".csv or .xlsx")
    backup = commands.add_parser("backup", help="copy a SQLite register, even while it is in use")
    backup.add_argument("file", type=Path, metavar="FILE")
    return list(commands.choices.values())


def _add_reading_options(command: argparse.ArgumentParser, nargs: str | None = None) -> None:
    kinds = "CSV, TSV, xlsx, xls or ods, or - for standard input"
    command.add_argument("file", type=Path, nargs=nargs, metavar="FILE", help=kinds)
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

    if register_location():
        from app.register.commands import prepare_to_serve
        from app.register.database import current_database

        prepare_to_serve(current_database(), current_site(), _address(options))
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


def _address(options: argparse.Namespace) -> str:
    host = "127.0.0.1" if options.host in ("0.0.0.0", "::") else options.host
    return f"http://{f'[{host}]' if ':' in host else host}:{options.port}/"


def _demo(options: argparse.Namespace) -> int:
    from app.examples.demo import PROFILE, fill_register

    _interrupt_when_told_to_stop()
    with tempfile.TemporaryDirectory() as folder, contextlib.suppress(KeyboardInterrupt):
        os.environ[REGISTER_VARIABLE] = str(Path(folder, "demo.db"))
        if not os.environ.get(PROFILE_VARIABLE):
            Path(folder, "site.toml").write_text(PROFILE)
            os.environ[PROFILE_VARIABLE] = str(Path(folder, "site.toml"))
            site_profile.cache_clear()
        print(
            fill_register(register_location(), current_site()),
            f"Sign in at {_address(options)}register",
            sep="\n",
            flush=True,
        )
        _serve(options)
    return 0


def _register(options: argparse.Namespace) -> int:
    _interrupt_when_told_to_stop()
    if not register_location():
        raise Unreadable("no_register", f"Say which register, with --register DB or ${REGISTER_VARIABLE}.")
    from app.register import commands, upkeep
    from app.register.database import current_database

    database = current_database()
    match options.command:
        case "add-user":
            commands.add_user(database, options.name, options.role)
        case "add-token":
            commands.add_token(database, options.name, options.role)
        case "import":
            return commands.import_files(
                database, options.file, _mapping(options), current_site(), preview=options.preview
            )
        case "export":
            commands.export_file(database, options.output)
        case "backup":
            upkeep.back_up(database, options.file)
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
