"""Posting a case as the form would, and reading the page that comes back."""

import html
import re

UNITS = {"volume_mm3": "mm3", "long_axis_mm": "mm"}  # the form asks for the unit of a small size


def as_form(values):
    def typed(value):
        if isinstance(value, list):
            return "; ".join(value) or "none"
        return {True: "yes", False: "no"}[value] if isinstance(value, bool) else "" if value is None else str(value)

    nodules = values.get("nodules", [])
    dates = sorted(
        {scan.get("date") or "" for one in nodules for scan in one["scans"]}.union(values.get("ct_dates") or ())
    )
    form = {name: value for name, value in values.items() if name not in ("nodules", "participant", "ct_dates")}
    form |= {f"cts.{max(len(dates) - 1, 0)}.{name}": form.pop(name, None) for name in ("nodule_count", "ct_limitation")}
    form |= {f"plan_{name}": value for name, value in (form.pop("plan", None) or {}).items()}
    form |= {"cts.0.undated": True} if "" in dates else {}
    form |= {f"participant.{name}": value for name, value in (values.get("participant") or {}).items()}
    form |= {f"cts.{ct}.date": day for ct, day in enumerate(dates)}
    for n, one in enumerate(nodules):
        form |= {f"nodules.{n}.{name}": value for name, value in one.items() if name != "scans"}
        form[f"nodules.{n}.scans.{len(dates) - 1}.unmeasured"] = True  # which a scan there overrides
        for scan in one["scans"]:
            at = f"nodules.{n}.scans.{dates.index(scan.get('date') or '')}"
            form |= {f"{at}.{name}": value for name, value in scan.items() if name != "date"}
            form |= {f"{at}.seen": True}
            sizes = {name: unit for name, unit in UNITS.items() if scan.get(name)}
            form |= {f"{at}.{name}": f"{scan[name]} {unit}" for name, unit in sizes.items() if scan[name] < 15}
    return {name: typed(value) for name, value in form.items()}


def words(response):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", response.text)).split())


def letter_words(response, to="participant"):
    [letter] = re.findall(f'id="to-{to}">(.*?)</article>', response.text, re.S)
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", letter.partition('class="next">')[2])).split())


def note(response, name):
    found = re.search(f'id="note-{re.escape(name)}">([^<]*)', response.text)
    return html.unescape(found[1]) if found else ""


def value(response, name):
    return html.unescape(re.search(f'name="{re.escape(name)}" value="([^"]*)"', response.text)[1])


def sent_by(page):
    """What a browser would post from the page as it was drawn."""
    form, text = (
        {},
        re.sub(r"<template.*?</template>|<fieldset[^>]* disabled>.*?</fieldset>", "", page.text, flags=re.S),
    )
    for kind, name, given, rest in re.findall(r'<input type="(\w+)"[^>]*? name="([^"]+)" value="([^"]*)"([^>]*)', text):
        if kind in ("text", "hidden") or " checked" in rest:
            form[name] = html.unescape(given)
    return form | dict(re.findall(r'<select [^>]*name="([^"]+)".*?<option value="([^"]*)" selected', text, re.S))
