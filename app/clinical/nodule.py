"""A nodule's inputs, and those of each of its scans."""

import datetime
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from app.clinical.inputs import Day, Entered, Number, Options, Text, Tick, YesNo, inputs_of

MOST_SCANS = 12


@dataclass(kw_only=True)
class Scan(Entered):
    """One nodule on one CT."""

    date: Annotated[
        datetime.date | None, Day("CT date", hint="From 1990 to tomorrow. Needed once a nodule has several scans.")
    ] = None
    type: Annotated[
        str | None,
        Options(
            "Type",
            {"solid": "Solid", "part_solid": "Part-solid", "non_solid": "Non-solid"},
            hint="Non-solid is pure ground glass. The type can change between scans.",
        ),
    ] = None
    volume_mm3: Annotated[
        float | None,
        Number("Volume", "mm³", 1, 1_000_000, hint="Whole nodule. Leave blank if segmentation was unreliable."),
    ] = None
    long_axis_mm: Annotated[float | None, Number("Long axis", "mm", 1, 150, hint="Whole nodule, at its widest.")] = None
    short_axis_mm: Annotated[float | None, Number("Short axis", "mm", 0.5, 150, hint="Needs the long axis.")] = None
    solid_volume_mm3: Annotated[
        float | None, Number("Solid part volume", "mm³", 1, 1_000_000, hint="Part-solid nodules only.")
    ] = None
    solid_diameter_mm: Annotated[
        float | None, Number("Solid part diameter", "mm", 0.5, 150, hint="Part-solid nodules only.")
    ] = None
    series: Annotated[int | None, Number("Series", "", 0, 999_999, whole=True, hint="Where it is seen.")] = None
    image: Annotated[int | None, Number("Image", "", 0, 999_999, whole=True, hint="Its number in the series.")] = None
    resolved: Annotated[
        bool | None, Tick("Resolved", hint="Gone on this scan: only the last of several, with no measurements.")
    ] = None


@dataclass(kw_only=True)
class Nodule(Entered):
    id: Annotated[
        str | None, Text("Nodule ID", hint="Unique in the case. Saving gives one to a nodule that has none.")
    ] = None
    label: Annotated[str | None, Text("Label", hint="Your own name for the nodule.")] = None
    lobe: Annotated[
        str | None,
        Options("Lobe", {"RUL": "RUL", "RML": "RML", "RLL": "RLL", "LUL": "LUL", "lingula": "Lingula", "LLL": "LLL"}),
    ] = None
    pleural: Annotated[bool | None, Tick("Pleural", hint="Pleural or juxtapleural.")] = None
    benign_feature: Annotated[
        str | None,
        Options(
            "Benign feature",
            {"calcification": "Calcification", "fat": "Fat", "lymph_node": "Lymph node"},
            hint="Calcification: diffuse, central, laminated or popcorn. Lymph node: solid, smooth, homogeneous, "
            "lentiform or triangular, and within 1 cm of a fissure or the pleura.",
        ),
    ] = None
    spiculated: Annotated[bool | None, YesNo("Spiculated")] = None
    new: Annotated[
        bool | None,
        YesNo("New", hint="Absent from an earlier CT. Unanswered, it is yes if first seen after the case’s first CT."),
    ] = None
    suspicious: Annotated[
        bool | None, Tick("Suspicious", hint="Enlarged nodes, metastases or another sign of cancer.")
    ] = None
    benign_workup: Annotated[
        bool | None, Tick("Benign on work-up", hint="Lung-RADS only: shown to be benign by PET-CT, biopsy or the like.")
    ] = None
    atypical: Annotated[
        str | None,
        Options(
            "Atypical finding",
            {
                "airway_subsegmental": "Subsegmental airway nodule",
                "airway_segmental": "Segmental airway nodule",
                "cyst": "Cyst",
                "cyst_expanding": "Expanding cyst",
                "cyst_growing": "Growing cyst",
            },
            hint="Needs no type or size. Cyst: thick-walled or multilocular. Expanding: only a thick-walled cyst’s "
            "cystic part has grown. Growing: its wall, loculation or opacity has, or a multilocular cyst has.",
        ),
    ] = None
    pet_uptake: Annotated[
        str | None,
        Options(
            "PET uptake",
            {"absent": "Absent", "faint": "Faint", "moderate": "Moderate", "intense": "Intense"},
            hint="Absent: as background lung. Faint: up to the mediastinal blood pool. Moderate: above it. "
            "Intense: markedly above it. Leave unanswered if there was no PET.",
        ),
    ] = None
    scans: Annotated[list[Scan], Field(min_length=1, max_length=MOST_SCANS, description="In any order.")]


NODULE_INPUTS = inputs_of(Nodule)
SCAN_INPUTS = inputs_of(Scan)
