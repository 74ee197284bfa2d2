"""The site's one setting, read from the environment, and today's date."""

import os
from datetime import date

from app.clinical.guidelines import GUIDELINES
from app.clinical.policy import Policy
from app.entry.cases import Site

_chosen = os.environ.get("NODULE_DESK_GUIDELINE", "").strip().lower()
if _chosen and _chosen not in GUIDELINES:
    raise SystemExit(f"NODULE_DESK_GUIDELINE must be one of: {', '.join(GUIDELINES)}.")
POLICY = Policy(screening=_chosen, incidental=_chosen) if _chosen else Policy()


def current_site() -> Site:
    return Site(date.today(), POLICY)
