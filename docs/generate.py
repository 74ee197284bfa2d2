"""Writes the two pages that come from the code. Run with `make docs`; a test fails when they are out of date."""

from pathlib import Path

from app.clinical.case import CASE_INPUTS, NODULE_INPUTS, PARTICIPANT_INPUTS, SCAN_INPUTS
from app.entry.typed import as_typed
from app.reporting.methods import SECTIONS, STANDINGS
from app.worklist.columns import OTHER_COLUMNS
from app.worklist.template import describe

GENERATED = "Generated from the code by `make docs`."


def inputs_page():
    lines = ["# Inputs", "", f"{GENERATED} One set of names serves the form, the API, case files and worklists."]
    lines += ["Blank is unknown, except that an unticked tick is absent. In JSON, yes and no are `true` and `false`."]
    levels = {"Case": CASE_INPUTS, "Participant": PARTICIPANT_INPUTS, "Nodule": NODULE_INPUTS, "Scan": SCAN_INPUTS}
    for title, inputs in levels.items():
        lines += ["", f"## {title}", "", "| Name | Meaning | Values |", "|---|---|---|"]
        for name, declared in inputs.items():
            values = ", ".join(f"`{as_typed(option)}`" for option in getattr(declared, "options", ())) or declared.kind
            lines.append(f"| `{name}` | {describe(name)} | {values} |")
    lines += ["", "## Worklists only", "", "| Name | Meaning |", "|---|---|"]
    return lines + [f"| `{name}` | {meaning} |" for name, meaning in OTHER_COLUMNS.items()]


def unpublished(section):
    for row in section.guideline.rows if section.guideline else ():
        yield f"{row.when} → {row.action}.", row.standing
        if row.ours:
            yield f"{row.when} → {row.action}, {row.ours[0]}.", "our_reading"
    for scale in section.scales:
        yield f"The size bands for “{scale.nodule}”.", scale.standing
    for rule in section.rules:
        yield rule.statement, rule.standing


def rules_page():
    lines = ["# Rules for a clinician to check", "", f"{GENERATED} No clinician has checked these."]
    lines += ["*Our reading* is ours, where the publication is silent or contradicts itself."]
    lines += [
        "*Seen second-hand* was read only in other people’s accounts. The methods page has every rule in context."
    ]
    for section in SECTIONS:
        rules = [
            f"| {text} | {STANDINGS[standing]} |" for text, standing in unpublished(section) if standing != "published"
        ]
        lines += ["", f"## {section.title}", "", "| Rule | Standing |", "|---|---|", *rules]
    return lines


PAGES = {Path(__file__).with_name("inputs.md"): inputs_page, Path(__file__).with_name("rules-to-check.md"): rules_page}

if __name__ == "__main__":
    for path, page in PAGES.items():
        path.write_text("\n".join(page()) + "\n", encoding="utf-8")
