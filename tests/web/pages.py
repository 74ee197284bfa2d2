"""Posting a case as the form would, and reading the page that comes back."""

import html
import re

UNITS = {"volume_mm3": "mm3", "long_axis_mm": "mm"}  # the form asks for the unit of a small size


def as_form(values):
    def typed(value):
        return {True: "yes", False: "no"}[value] if isinstance(value, bool) else "" if value is None else str(value)

    nodules = values.get("nodules", [])
    dates = sorted(
        {scan.get("date") or "" for one in nodules for scan in one["scans"]}.union(values.get("ct_dates") or ())
    )
    form = {name: value for name, value in values.items() if name not in ("nodules", "participant", "ct_dates")}
    form |= {f"participant.{name}": value for name, value in (values.get("participant") or {}).items()}
    form |= {f"cts.{ct}.date": day for ct, day in enumerate(dates)}
    for n, one in enumerate(nodules):
        form |= {f"nodules.{n}.{name}": value for name, value in one.items() if name != "scans"}
        for scan in one["scans"]:
            at = f"nodules.{n}.scans.{dates.index(scan.get('date') or '')}"
            form |= {f"{at}.{name}": value for name, value in scan.items() if name != "date"}
            form |= {f"{at}.seen": True} if one.get("atypical") else {}
            sizes = {name: unit for name, unit in UNITS.items() if scan.get(name)}
            form |= {f"{at}.{name}": f"{scan[name]} {unit}" for name, unit in sizes.items() if scan[name] < 15}
    return {name: typed(value) for name, value in form.items()}


def words(response):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", response.text)).split())


def note(response, name):
    return html.unescape(re.search(f'id="note-{re.escape(name)}">([^<]*)', response.text)[1])


def value(response, name):
    return html.unescape(re.search(f'name="{re.escape(name)}" value="([^"]*)"', response.text)[1])
