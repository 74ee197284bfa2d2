"""What the table of nodules shows beside its fields."""

from dataclasses import dataclass

from app.clinical.case import INPUTS
from app.clinical.inputs import Tick
from app.clinical.nodule import MOST_SCANS, NODULE_INPUTS
from app.clinical.wording.figures import counted, in_sentence, short_date
from app.entry.draft import CELL_FIELDS, CLEAR, SEEN, UNMEASURED, Draft, NoduleDraft, Texts, is_blank
from app.entry.problems import Problem
from app.entry.reading import Reading
from app.entry.typed import choices
from app.reporting.nodule_line import NoduleLine
from app.reporting.summary import Summary

OPEN_CTS = 2  # the rest fold away
TICKS = {CLEAR: Tick("No nodules"), "age_checked": Tick("Age is right for this CT")}
SIZES = ("volume_mm3", "long_axis_mm", "solid_volume_mm3", "solid_diameter_mm")
EXTRA_NUMBERS = ("series", "image", "short_axis_mm")
CELL_LABELS = {"solid_volume_mm3": "Solid part", "solid_diameter_mm": "Diameter"}  # the column heads the first two
CELL_LABELS |= {name: INPUTS[name].label for name in EXTRA_NUMBERS}
CELL_TICKS = {"resolved": "Resolved", UNMEASURED: "Not measured", SEEN: "Seen, no size"}
WAYS_OUT = CELL_TICKS | {SEEN: "Not on that CT"}
FEATURES = ("spiculated", "pleural", "new", "suspicious", "benign_workup", "benign_feature", "atypical", "pet_uptake")


@dataclass(slots=True)
class GridRow:
    nodule: NoduleDraft
    tags: str
    cells: dict[int, str]  # the CTs that have fields, and what each has set out of sight
    line: NoduleLine | None
    problem: tuple[str, Problem] | None

    @property
    def folded(self) -> list[tuple[str, str]]:
        """What the cells without fields must carry."""
        cells = ((ct, cell) for ct, cell in self.nodule.scans.items() if ct not in self.cells)
        return [(f"{ct}.{name}", text) for ct, cell in cells for name, text in cell.items() if text]

    @property
    def ways_out(self) -> tuple[str, ...]:
        """The ticks that would settle a cell which is wanted, but blank."""
        name = self.problem[0].split(".") if self.problem else []
        if len(name) < 5 or not is_blank(cell := self.nodule.scans.get(int(name[3]), {}), CELL_FIELDS):
            return ()
        if cell.get(SEEN):
            return (SEEN,) * (int(name[3]) < max(self.cells))
        return ("resolved", UNMEASURED) * (len(self.nodule.cts(int(name[3]))) > 1)

    @property
    def lobe(self) -> str:
        return "Ling." if (lobe := self.nodule.texts.get("lobe", "")) == "lingula" else lobe[:4]


def first_open(draft: Draft) -> int:
    return 0 if draft.texts.get("unfolded") else max(0, len(draft.cts) - OPEN_CTS)


def has_folded_problem(draft: Draft, reading: Reading) -> bool:
    places = (name.split(".") for name in reading.problems)
    return any(int(parts[-2]) < first_open(draft) for parts in places if parts[0] == "cts" or len(parts) == 5)


def grid_rows(draft: Draft, reading: Reading, summary: Summary | None) -> list[GridRow]:
    problems = {
        int(name.split(".")[1]): (name, problem)
        for name, problem in reversed(reading.problems.items())
        if name.startswith("nodules.")
    }
    lines = dict(enumerate(summary.nodules if summary else ()))
    return [
        GridRow(nodule, _tags(nodule.texts), _cells(nodule, draft), lines.get(n), problems.get(n))
        for n, nodule in enumerate(draft.nodules)
    ]


def growth_heading(summary: Summary | None, draft: Draft) -> str:
    if len(draft.cts) == 1:
        return summary.category_name if summary and summary.nodules else ""
    trends = [line.trend for line in summary.nodules if line.trend] if summary else []
    days = {trend.change.pair.days if trend.change else None for trend in trends}
    return f"Growth in {counted(apart, 'day')}" if len(days) == 1 and (apart := days.pop()) else "Growth"


def compared_with(line: NoduleLine) -> str:
    """The date, when it is not that of the scan before."""
    earlier = line.trend.earlier if line.trend else None
    return (
        f"since {short_date(earlier.date)}" if earlier and earlier.date and earlier is not line.facts.scans[-2] else ""
    )


def has_extras(cell: Texts) -> bool:
    return any(map(cell.get, (*EXTRA_NUMBERS, *CELL_TICKS)))


def has_more(nodule: Texts) -> bool:
    return any(nodule.get(name) for name in NODULE_INPUTS if name not in ("id", "lobe", "spiculated"))


def types_with(text: str) -> list[tuple[str, str]]:
    """A word from a worklist that is none of ours stays until it is corrected."""
    types = {"": "As the row", **choices(INPUTS["type"])}
    return list((types | {text: types.get(text, text)}).items())


def ct_tags(ct: Texts) -> str:
    count = ct.get("nodule_count", "").strip()
    return " · ".join(filter(None, (count and f"Count {count}", _chosen("ct_limitation", ct.get("ct_limitation", "")))))


def _cells(nodule: NoduleDraft, draft: Draft) -> dict[int, str]:
    """Past twelve open CTs, only its own and the latest have fields."""
    shown, own = range(first_open(draft), len(draft.cts)), nodule.cts(draft.latest)
    return {
        ct: _cell_tags(nodule, ct, own, is_latest=ct == draft.latest)
        for ct in shown
        if len(shown) <= MOST_SCANS or ct in own or ct > draft.latest - OPEN_CTS
    }


def _cell_tags(nodule: NoduleDraft, ct: int, own: list[int], *, is_latest: bool) -> str:
    cell = nodule.scans.get(ct, {})
    if ct not in own:
        return "Not measured" if is_latest and cell.get(UNMEASURED) else ""
    kind, where = nodule.type_on(ct), "/".join(filter(None, (cell.get("series"), cell.get("image"))))
    tags = (
        "Resolved" if nodule.has_resolved(ct) else "",
        f"Was {in_sentence(_chosen('type', kind))}" if kind and kind != nodule.texts.get("type") else "",
        "Seen" if cell.get(SEEN) else "",
        f"× {cell['short_axis_mm']} mm" if cell.get("short_axis_mm") else "",
        where and f"{'Image' if cell.get('image') else 'Series'} {where}",
    )
    return " · ".join(filter(None, tags))


def _tags(texts: Texts) -> str:
    tags = [texts.get("label", "").strip()]
    for name in FEATURES:
        text = texts.get(name, "")
        if text == "yes":
            tags.append(INPUTS[name].label)
        elif text not in ("", "no"):
            tags.append(f"PET {text}" if name == "pet_uptake" else _chosen(name, text))
    return " · ".join(filter(None, tags))


def _chosen(name: str, text: str) -> str:
    return choices(INPUTS[name]).get(text, text)
