"""A made-up guideline, which the tests add as one folder and one line."""

from app.clinical.guidelines.contract import Categories, Guideline, Placement, Row
from app.clinical.measures.dates import Schedule

GUIDELINE = Guideline(
    "dummy",
    "Dummy",
    edition="2099",
    citation="A made-up citation.",
    goes_by="scans everything",
    why_not=lambda background: "It is for screening." if background.incidental else "",
    examine=lambda facts, risks: facts,
    rows=[
        Row(
            "always",
            "It is any nodule at all",
            applies=lambda facts: True,
            action="ct",
            reason=lambda facts: "Dummy scans everything.",
            standing="our_reading",
        )
    ],
    schedule=lambda facts: Schedule((7,), facts.latest.date, windows={7: 9}),
    has_grown=lambda facts: False,
    categories=Categories(
        {"low": "Nothing", "7Q": "A CT"}, "low", lambda facts: Placement("7Q"), lambda facts: "Everything is 7Q."
    ),
)
