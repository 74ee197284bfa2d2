"""The only list of guidelines. Each is a folder here that meets the contract, and one line below."""

from importlib import import_module
from typing import Any

from app.clinical.guidelines.contract import Guideline

FOLDERS = (
    "ukls",
    "bts",
    "lung_rads",
    "fleischner",
)

GUIDELINES: dict[str, Guideline[Any]] = {key: import_module(f"{__name__}.{key}").GUIDELINE for key in FOLDERS}
ASKED_BY = {name: key for key, guideline in GUIDELINES.items() for name in guideline.asks}
