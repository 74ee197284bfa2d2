"""Puts an accepted proposal on the form. Whatever it lacks, the form then asks for."""

from collections.abc import Mapping, Sequence
from datetime import date

from pydantic import TypeAdapter

from app.clinical.case import MOST_CTS, MOST_NODULES
from app.clinical.nodule import NODULE_INPUTS, Scan
from app.entry.draft import CHANGED_TO, CLEAR, Draft, NoduleDraft, Texts, cell_of, is_blank
from app.entry.problems import Unreadable
from app.entry.typed import as_typed
from app.extraction.extract import Found
from app.extraction.matching import LEFT_OUT, NEW_ROW, known_nodules

SCAN = TypeAdapter(Scan)
# Columns sort by these: CTs with a date, those on the form with none, an earlier one with none, and then this one.
DATED, ON_THE_FORM, EARLIER, CURRENT = range(4)
Column = tuple[int, date, int]


def accept(proposed: Sequence[Found], matches: Sequence[str], draft: Draft, days: Sequence[date | None]) -> Draft:
    """`days` are those of the form's CTs, whose every scan must have its own type."""
    _check(matches, draft)
    chosen = [(found, match) for found, match in zip(proposed, matches, strict=True) if match != LEFT_OUT]
    scans = [[SCAN.validate_python(scan) for scan in found.scans] for found, _ in chosen]
    is_last_empty = not draft.cts[-1].get(CLEAR) and not any(draft.latest in one.filled for one in draft.nodules)
    its_day = max(filter(None, (own[-1].date for own in scans)), default=None) or (days[-1] if is_last_empty else None)
    is_latest = its_day is None or all(day <= its_day for day in days if day)
    current: Column = (CURRENT if is_latest else DATED, its_day or date.min, 0)

    def column_of(day: date | None, otherwise: Column) -> Column:
        return otherwise if day is None else current if day == its_day else (DATED, day, 0)

    old = [column_of(day, (ON_THE_FORM, date.min, ct)) for ct, day in enumerate(days)]
    old[-1] = current if is_last_empty and days[-1] in (None, its_day) else old[-1]
    if len(set(old)) < len(old):
        raise Unreadable("same_date", "Two of the form’s CTs have the same date. Correct that first.")
    cells = [{old[ct]: cell for ct, cell in nodule.scans.items()} for nodule in draft.nodules]
    rows = [nodule.texts for nodule in draft.nodules]
    for (found, match), (*earlier, latest) in zip(chosen, scans, strict=True):
        if match == NEW_ROW:
            rows.append({CHANGED_TO: latest.type or "", "type": latest.type or ""})
            cells.append({})
        place = -1 if match == NEW_ROW else int(match)
        _add_features(rows[place], found.features, is_known=match != NEW_ROW)
        for scan in earlier:
            if scan.date or match == NEW_ROW:  # a known nodule's own measurements stand
                cells[place].setdefault(column_of(scan.date, (EARLIER, date.min, 0)), cell_of(scan))
        cells[place].setdefault(column_of(latest.date, current), {}).update(cell_of(latest))
    return _laid_out(draft, dict(zip(old, draft.cts, strict=True)), rows, cells)


def _check(matches: Sequence[str], draft: Draft) -> None:
    known = known_nodules(draft)
    taken = [match for match in matches if match in known]
    if any(match not in (NEW_ROW, LEFT_OUT, *known) for match in matches):
        raise Unreadable("undecided", "Choose which nodule each one is.")
    if len(set(taken)) < len(taken):
        raise Unreadable("matched_twice", "Two of these are matched to the same nodule.")
    if set(matches) <= {LEFT_OUT}:
        raise Unreadable("nothing_chosen", "Every nodule is left out, so there is nothing to accept.")


def _add_features(row: Texts, features: Mapping[str, object], *, is_known: bool) -> None:
    """What the form already says stands, except that a nodule may have become spiculated."""
    for name in NODULE_INPUTS.keys() & features.keys() - ({"new"} if is_known else set()):
        if not row.get(name) or (name, features[name]) == ("spiculated", True):
            row[name] = as_typed(features[name])


def _laid_out(draft: Draft, cts: dict[Column, Texts], rows: list[Texts], cells: list[dict[Column, Texts]]) -> Draft:
    columns = sorted({*cts, *(column for own in cells for column in own)})
    nodules = [
        NoduleDraft(texts, {columns.index(column): cell for column, cell in own.items()})
        for texts, own in zip(rows, cells, strict=True)
    ]
    nodules = [nodule for nodule in nodules if nodule.filled or not is_blank(nodule.texts, NODULE_INPUTS)]
    if len(nodules) > MOST_NODULES or len(columns) > MOST_CTS:
        raise Unreadable("too_many", f"A case holds at most {MOST_NODULES} nodules and {MOST_CTS} CTs.")
    is_follow_up = any(nodule.filled for nodule in draft.nodules) or any(texts.get(CLEAR) for texts in draft.cts)
    laid = [cts.get(column, {"added": "yes"} if is_follow_up and column == columns[-1] else {}) for column in columns]
    for (_, day, _), texts in zip(columns, laid, strict=True):
        texts["date"] = texts.get("date", "") if day == date.min else as_typed(day)
    if any(len(laid) - 1 in nodule.filled for nodule in nodules):
        laid[-1].pop(CLEAR, None)
    return Draft(draft.texts, draft.participant, laid, nodules)
