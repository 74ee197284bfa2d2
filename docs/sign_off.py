"""The page that a clinician signs: every rule, beside the named situations that the tests run."""

from app import __version__
from app.clinical.wording.names import measure_of
from app.examples import SITUATIONS
from app.examples.cases import USUAL_CASE
from app.examples.details import details
from app.reporting.follow_up import ACTIONS
from app.reporting.methods import SECTIONS, STANDINGS, bands_in_words
from tests.cases import summary_of

OPENING = f"""# Rules for a clinician to check

Every rule in Nodule Desk {__version__}, with its source, its standing and an example.
**No clinician has checked them.**
`make docs` writes this page from the code, and every example is a test that runs. The coefficients are at `/methods`.

| Standing | Means |
|---|---|
| Published | Read in the cited publication |
| Seen second-hand | Read only in other people’s accounts or implementations of it |
| Our reading | Ours, where the publication is silent or contradicts itself. It is not the authors’ |

Unless an example says otherwise, it is about {USUAL_CASE}."""
CLOSING = """
## Sign-off

| Name and role | Rules not agreed | Date | Signature |
|---|---|---|---|
| &nbsp; | | | |"""


def sign_off_page():
    lines = OPENING.splitlines()
    for number, section in enumerate(SECTIONS, 1):
        lines += ["", f"## {number}. {section.title}"]
        if source := " ".join((section.source, *section.notes)).strip():
            lines += ["", source]
        place = 0
        for caption, entries in _tables(section):
            lines += ["", *([f"{caption}.", ""] if caption else []), "| No. | Rule | Standing | Example | Answer |"]
            lines.append("|---|---|---|---|---|")
            for code, sentence, standing in entries:
                place += 1
                rule = f"{number}.{place} | {sentence} | {standing}"
                for situation in SITUATIONS[section.anchor][code]:
                    inputs = details(summary_of(situation.values).case)
                    lines.append(f"| {rule} | **{situation.name}.** {inputs} | {situation.answer} |")
                    rule = " | | "
    return lines + CLOSING.splitlines()


def _tables(section):
    ours = STANDINGS["our_reading"]
    tables = {
        "": [(rule.code, rule.statement, STANDINGS[rule.standing]) for rule in section.rules],
        "Size bands": [(f"bands:{scale.code}", _bands(scale), STANDINGS[scale.standing]) for scale in section.scales],
        **{
            caption: [(row.code, f"{row.when}. **{ACTIONS[row.action]}.**", _standing(row)) for row in rows]
            for caption, rows in section.row_tables.items()
        },
        "These change no action, and are added to the reason": [
            (remark.code, f"{remark.when}.", ours) for remark in section.remarks
        ],
    }
    return [(caption, entries) for caption, entries in tables.items() if entries]


def _bands(scale):
    return f"{scale.covers}, by {measure_of(scale)}. {'. '.join(bands_in_words(scale))}."


def _standing(row):
    standing = STANDINGS[row.standing] + (f" ({row.where})" if row.where else "")
    return f"{standing}. {row.extension.sentence}" if row.extension else standing
