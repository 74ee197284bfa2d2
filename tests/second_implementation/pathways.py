"""The UKLS and BTS tables. Each gives the first row that matches, its action and any CTs left."""

from .findings import ct_done, cts_left, has_volumetry, is_avid, is_benign, is_mass, sizes_disagree
from .growth import doubts, has_crept, overall_change
from .results import Result


def ukls_category(nodule, scan):
    if scan.resolved or nodule.get("atypical"):
        return None
    if is_benign(nodule, scan):
        return "1"
    if scan.type == "solid":
        if nodule.get("pleural") and scan.long:
            steps = [scan.long > 3, scan.long >= 5, scan.long >= 10]
        elif scan.volume:
            steps = [scan.volume >= 15, scan.volume >= 50, scan.volume > 500]
        else:
            steps = [scan.long >= 3, scan.long >= 5, scan.long >= 10]
        return str(1 + sum(steps))
    whole = 3 if scan.long >= 5 else 2
    if scan.type == "non_solid":
        return str(whole)
    if scan.solid_volume:
        steps = [scan.solid_volume >= 15, scan.solid_volume > 500]
    else:
        steps = [scan.solid_diameter >= 3, scan.solid_diameter >= 10]
    return str(max(whole, 2 + sum(steps)))


def benign_is_discussed(nodule, scans, guideline):
    changed = overall_change(scans, guideline).growth or has_crept(scans)
    return changed or nodule.get("spiculated") or is_avid(nodule)


def shared_rows(nodule, scans, guideline):
    """The rows that open both tables, or None if none of them matches."""
    latest = scans[-1]
    if latest.resolved:
        return 1, "none"
    if nodule.get("atypical"):
        return "atypical", "refer" if is_mass(latest) else "discuss"
    if is_benign(nodule, latest):
        return 2, "discuss" if benign_is_discussed(nodule, scans, guideline) else "none"
    if is_mass(latest):
        return 3, "refer"
    return None


def ukls_rows(nodule, scans):
    if match := shared_rows(nodule, scans, "ukls"):
        return match
    latest = scans[-1]
    change = overall_change(scans, "ukls")
    categories = [ukls_category(nodule, scan) for scan in scans]
    if "4" in categories:
        return 3, "refer"
    if categories[-1] == "1" and not sizes_disagree(latest):
        return 4, "discuss" if change.growth else "none"
    if change.growth:
        return 5, "refer"
    if doubts(scans, "ukls"):
        return 6, "discuss"
    if left := cts_left(scans, [3, 12] if "3" in categories else [12]):
        return 7, "ct", left
    if change.slow or (latest.type != "solid" and latest.long >= 5):
        return 8, "discuss"
    return 9, "none"


def ukls(nodule, scans):
    return Result("ukls", *ukls_rows(nodule, scans), category=ukls_category(nodule, scans[-1]))


def bts_band(scan):
    """The scan's band and the months it schedules."""
    if scan.type != "solid":
        return ("subsolid", {3, 12, 24, 48}) if scan.long >= 5 else ("small", set())
    if scan.volume:
        if scan.volume < 80:
            return "small", set()
        return ("middle" if scan.volume < 300 else "large"), {3, 12}
    if not scan.long or scan.long < 5:  # A calcified or fatty nodule may have no size at all.
        return "small", set()
    if scan.long < 6:
        return "middle", {12}
    return ("middle" if scan.long < 8 else "large"), {3, 12}


def bts_schedule(nodule, scans):
    first, latest = scans[0], scans[-1]
    schedule = {months for scan in scans for months in bts_band(scan)[1]}
    big_enough = first.volume >= 30 if first.volume else (first.long or 0) >= 4
    if nodule.get("new") and first.type == "solid" and big_enough:
        schedule |= {3, 12}
    if schedule and latest.type == "solid" and not has_volumetry(first, latest):
        schedule.add(24)
    return schedule


def reaches_ten_percent(risk):
    """True, False, or None when the answers given cannot tell."""
    if risk["status"] != "ok" or risk["low"] < 0.1 <= risk["high"]:
        return None
    return risk["low"] >= 0.1


def bts_rows(person, nodule, scans, herder, brock):
    """`herder` and `brock` say whether each model reaches 10%, and are None when undecided."""
    if match := shared_rows(nodule, scans, "bts"):
        return match
    change = overall_change(scans, "bts")
    band = bts_band(scans[-1])[0]
    if herder:
        return 4, "refer"
    if change.growth and band != "small":  # Out of order because an undecided row 4 must not hold it back.
        return 6, "refer"
    if herder is None:
        return 4, "needs_input"
    if change.growth:
        return 5, "discuss"

    large_without_pet = band == "large" and not nodule.get("pet_uptake")
    if large_without_pet and not ct_done(scans, 3):
        if nodule.get("new"):
            return 7, "refer"
        if brock is not False:
            return 8, "refer" if brock else "needs_input"
    if doubts(scans, "bts"):
        return 9, "discuss"
    schedule = bts_schedule(nodule, scans)
    if not schedule:
        cancer = person.get("previous_cancer") or person.get("previous_lung_cancer")
        still_new = nodule.get("new") and not ct_done(scans, 12)
        return 10, "discuss" if cancer or change.slow or still_new else "none"
    if large_without_pet and not ct_done(scans, 24) and brock is not False:
        return 11, "discuss" if brock else "needs_input"
    if band == "subsolid" and ct_done(scans, 3) and brock is not False:
        return 12, "discuss" if brock else "needs_input"
    if left := cts_left(scans, schedule):
        return 13, "ct", left
    if change.slow:
        return 14, "discuss"
    return 15, "none"


def bts(person, nodule, scans, risks):
    herder = reaches_ten_percent(risks["herder"]) if nodule.get("pet_uptake") else False
    brock = reaches_ten_percent(risks["brock"])
    result = Result("bts", *bts_rows(person, nodule, scans, herder, brock))
    if result.action != "needs_input":
        return result
    # Whatever the answers, it will be as urgent as if each undecided model stayed under 10%.
    return result._replace(at_least=bts_rows(person, nodule, scans, bool(herder), bool(brock))[1])
