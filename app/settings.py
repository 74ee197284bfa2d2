"""The site that this process serves: its profile and register, named by the environment, and today's date."""

import os
from datetime import date
from functools import cache
from pathlib import Path

from app.clinical.guidelines import GUIDELINES
from app.entry.cases import Site
from app.entry.problems import Unreadable
from app.entry.profile import A_GUIDELINE, Leading, Profile, read_profile

PROFILE_VARIABLE, REGISTER_VARIABLE = "NODULE_DESK_SITE", "NODULE_DESK_REGISTER"


@cache
def site_profile() -> Profile:
    path, chosen = os.environ.get(PROFILE_VARIABLE), os.environ.get("NODULE_DESK_GUIDELINE", "").strip().lower()
    profile = _from_file(Path(path)) if path else Profile()
    if chosen and chosen not in GUIDELINES:
        raise Unreadable("no_such_guideline", f"NODULE_DESK_GUIDELINE must be {A_GUIDELINE}.")
    return profile.model_copy(update={"guideline": Leading(screening=chosen, incidental=chosen)} if chosen else {})


def current_site() -> Site:
    return Site(date.today(), site_profile())


def register_location() -> str:
    """A SQLite file's path or a PostgreSQL URL. Blank, if there is no register."""
    return os.environ.get(REGISTER_VARIABLE, "")


def _from_file(path: Path) -> Profile:
    try:
        return read_profile(path.read_bytes())
    except Unreadable as error:
        raise Unreadable(error.code, f"The site profile {path} cannot be used. {error.message}") from None
