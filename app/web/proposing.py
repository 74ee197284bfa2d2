"""A pasted report or a scanner's file, shown over the form until the user accepts it."""

from dataclasses import dataclass
from datetime import date

from pydantic import TypeAdapter, ValidationError

from app.clinical.wording.figures import counted
from app.clinical.wording.names import answer_text
from app.entry.cases import Site
from app.entry.draft import Draft
from app.entry.problems import Unreadable
from app.entry.reading import read_draft
from app.extraction import matching
from app.extraction.accepting import SCAN, accept
from app.extraction.extract import Extract, Found
from app.extraction.unmeasured import with_rows_to_fill
from app.reporting.inputs import image_text, on_its_date, scan_text
from app.web.editing import pin_scans
from app.worklist.identifiers import identity

EXTRACT = TypeAdapter(Extract)
FEATURES = {
    ("spiculated", True): "spiculated",
    ("spiculated", False): "not spiculated",
    ("benign_workup", True): "benign on work-up",
}


@dataclass
class Proposal:
    extract: Extract
    known: dict[str, str]  # the form's nodules in words, by their place
    matches: list[str]
    problem: str = ""

    @property
    def carried(self) -> str:
        """The server keeps nothing, so the page holds it."""
        return EXTRACT.dump_json(self.extract).decode()

    @property
    def focus(self) -> str:
        if matching.UNDECIDED in self.matches:
            return f"match.{self.matches.index(matching.UNDECIDED)}"
        return "accept_proposal" if self.matches else "cancel_proposal"

    @property
    def done(self) -> str:
        added = counted(sum(match != matching.LEFT_OUT for match in self.matches), "nodule")
        doubtful = sum(one.may_be_nodule for one in self.extract.skipped)
        return f"{added} read." + f" {counted(doubtful, 'other mention')} skipped." * bool(doubtful)

    @staticmethod
    def lines_of(found: Found) -> list[str]:
        """The current scan, and then the earlier ones."""
        *earlier, latest = map(SCAN.validate_python, found.scans)
        features = [
            FEATURES.get((name, value))
            or (name if value is True else f"{'PET ' * (name == 'pet_uptake')}{answer_text(name, value)}")
            for name, value in found.features.items()
            if name != "lobe"
        ]
        now = (found.features.get("lobe"), scan_text(latest), *features, image_text(latest))
        return [
            ", ".join(filter(None, now)) + on_its_date(latest),
            *(f"Was {scan_text(one)}{on_its_date(one)}" for one in reversed(earlier)),
        ]


def propose(extract: Extract, draft: Draft, site: Site) -> Proposal:
    _refuse_another_person(extract, draft)
    extract, days = with_rows_to_fill(extract), _days(draft, site)
    for found in extract.nodules:
        found.notes += matching.warnings_on(found, draft, days)
    return Proposal(extract, _known(draft), matching.suggest(extract.nodules, draft))


def as_answered(draft: Draft) -> Proposal:
    try:
        extract = EXTRACT.validate_json(draft.texts.get("proposal", ""))
        for found in extract.nodules:
            Proposal.lines_of(found)
    except (ValidationError, ValueError, KeyError, TypeError):
        raise Unreadable("damaged", "The proposal is damaged. Paste the report again.") from None
    matches = [draft.texts.get(f"match.{place}", "") for place in range(len(extract.nodules))]
    return Proposal(extract, _known(draft), matches)


def accepted(proposal: Proposal, draft: Draft, site: Site) -> Draft:
    pin_scans(draft)
    return accept(proposal.extract.nodules, proposal.matches, draft, _days(draft, site))


def _days(draft: Draft, site: Site) -> list[date | None]:
    values = read_draft(draft, site).values
    return [values.get(f"cts.{ct}.date") for ct in range(len(draft.cts))]


def _refuse_another_person(extract: Extract, draft: Draft) -> None:
    """On a record's form, the reference is the person's identifier."""
    if not (patient := extract.patient) or not draft.texts.get("record"):
        return
    theirs, ours = (identity(one.replace("-", "")) for one in (patient.identifier, draft.texts.get("reference", "")))
    born = draft.texts.get("date_of_birth")
    if theirs != ours or (born and patient.date_of_birth and born != str(patient.date_of_birth)):
        who = ", ".join(filter(None, (patient.name, patient.identifier or "with no identifier")))
        raise Unreadable(
            "another_person", f"The file is for {who}. Its identifier or date of birth is not this record’s."
        )


def _known(draft: Draft) -> dict[str, str]:
    known = {}
    for place, nodule in matching.known_nodules(draft).items():
        cell = nodule.scans[nodule.filled[-1]] if nodule.filled else {}
        sizes = [
            text if text[-1].isalpha() or text.endswith("mm3") else f"{text} {unit}"
            for name, unit in (("volume_mm3", "mm³"), ("long_axis_mm", "mm"))
            if (text := cell.get(name))
        ]
        kind = nodule.texts.get("type", "").replace("_", "-")
        about = ", ".join(filter(None, (nodule.texts.get("label"), nodule.texts.get("lobe"), kind, *sizes)))
        known[place] = f"Nodule {int(place) + 1}" + (f": {about}" if about else "")
    return known
