"""The step that shows how a file was read and asks about what is in doubt, for the worklist and the audit."""

from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request, Response

from app.clinical.inputs import Number
from app.entry.numbers import USUAL_UNITS
from app.entry.problems import Unreadable
from app.web.forms import Posted, PostedForm
from app.web.rendering import download, render
from app.worklist.mapping import ColumnMapping, checked_mapping, read_mapping, write_mapping
from app.worklist.page_jobs import Upload
from app.worklist.review import NeedsReview
from app.worklist.rows import CASE, LEVELS, NODULE, PERSON, SCAN

IGNORE = "-"  # a blank choice is one that has not been made

router = APIRouter()


def _choices(names: dict[str, Any]) -> dict[str, str]:
    choices = {}
    for name, declared in names.items():
        choices[name] = "Smoking years" if name == "smoking_years" else declared.label
        for unit in USUAL_UNITS.get(declared.unit, ()) if isinstance(declared, Number) else ():
            choices[f"{name}:{unit}"] = f"{declared.label}, in {unit.replace('3', '³')}"
    return choices


MEANINGS = {
    "Who and which": {
        "participant_id": "Person’s identifier",
        "nodule_id": "Nodule’s identifier",
        "name": "Name",
        "date_of_birth": "Date of birth",
    },
    "Scan": _choices(LEVELS[SCAN]),
    "Nodule": _choices(LEVELS[NODULE]) | {"cancer": "Cancer outcome"},
    "History": _choices(LEVELS[PERSON]),
    "Case": _choices(LEVELS[CASE]),
    "Other": {
        "mdt_decision": "MDT decision",
        "mdt_notes": "MDT notes",
        "mdt_date": "MDT date",
        "simulated": "Simulated",
    },
}
ASSUMABLE = (
    *("type", "nodule_id", "spiculated", "new", "nodule_count", "setting", "family_history", "emphysema_on_ct"),
    *("previous_cancer", "asthma", "bronchitis", "asbestos"),
)


def mapping_from(posted: Posted) -> ColumnMapping:
    if posted.mapping:
        return read_mapping(posted.mapping)
    answers: dict[str, dict[str, str]] = {"columns": {}, "assume": {}}
    for field, text in posted.texts.items():
        kind, _, name = field.partition(":")
        if kind in answers and text.strip():
            answers[kind][name] = "" if text == IGNORE else text
    return checked_mapping(answers | {name: posted.texts.get(name) or None for name in ("dates", "sheet")})


async def _upload(posted: PostedForm) -> Upload:
    return Upload(posted.files, mapping_from(posted), "review" in posted.texts, posted.texts.get("onto", ""))


PostedUpload = Annotated[Upload, Depends(_upload)]


def review_context(refusal: Unreadable | None) -> dict[str, Any]:
    review = refusal.review if isinstance(refusal, NeedsReview) else None
    message = refusal.message if refusal and not review else ""
    return {"message": message, "review": review, "meanings": MEANINGS, "assumable": ASSUMABLE, "ignore": IGNORE}


async def show_review(request: Request, refusal: NeedsReview) -> Response:
    return render("reading/answers.html", 422, **review_context(refusal))


@router.post("/mapping")
async def save_mapping(posted: PostedForm) -> Response:
    return download(write_mapping(mapping_from(posted)), "mapping.json", "application/json")
