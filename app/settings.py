"""The site's settings, read from the environment, and today's date."""

from datetime import date

from app.entry.cases import Site


def current_site() -> Site:
    return Site(date.today())
