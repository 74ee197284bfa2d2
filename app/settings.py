"""The site's one setting, read from the environment, and today's date."""

import os
from datetime import date

from app.clinical.assess import GUIDELINES
from app.entry.cases import Site

GUIDELINE = os.environ.get("NODULE_DESK_GUIDELINE", "").strip().lower() or "ukls"
if GUIDELINE not in GUIDELINES:
    raise SystemExit(f"NODULE_DESK_GUIDELINE must be one of: {', '.join(GUIDELINES)}.")


def current_site() -> Site:
    return Site(date.today(), GUIDELINE)
