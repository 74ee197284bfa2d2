"""Everything that must be asked about a file before it is scored."""

from app.entry.cases import Site
from app.worklist.headings import FROM_REGISTER
from app.worklist.questions.columns import about_headings, about_missing
from app.worklist.questions.dates import about_dates
from app.worklist.questions.joining import about_joining
from app.worklist.questions.nodules import one_nodule_or_several
from app.worklist.questions.question import Question
from app.worklist.questions.units import about_units
from app.worklist.rows import Sheet


def questions_about(sheet: Sheet, site: Site) -> list[Question]:
    headings = [*about_headings(sheet), *about_joining(sheet)]
    return [
        *headings,
        *(() if FROM_REGISTER in sheet.table.header else about_missing(sheet, headings)),
        *about_units(sheet),
        *about_dates(sheet, site),
        *one_nodule_or_several(sheet),
    ]
