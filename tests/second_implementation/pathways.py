"""The UKLS and BTS tables. Each gives (row, action, CTs left); the action is None when the row is undecided."""

from .findings import ct_done, cts_left, has_volumetry, is_benign, is_mass, overall_change


def ukls_category(nodule, scan):
    if scan.resolved:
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


def benign_action(nodule, change):
    avid = nodule.get("pet_uptake") in ("moderate", "intense")
    return "discuss" if change.growth or change.slow or nodule.get("spiculated") or avid else "none"


def ukls(nodule, scans):
    latest = scans[-1]
    if latest.resolved:
        return 1, "none", []
    change = overall_change(scans, vdt_400_counts=False)
    if is_benign(nodule, latest):
        return 2, benign_action(nodule, change), []
    categories = [ukls_category(nodule, scan) for scan in scans]
    if "4" in categories or is_mass(latest):
        return 3, "refer", []
    if categories[-1] == "1":
        return 4, "none", []
    if change.growth:
        return 5, "refer", []
    if not change.comparable:
        return 6, "discuss", []
    if left := cts_left(scans, [3, 12] if "3" in categories else [12]):
        return 7, "ct", left
    if change.slow or (latest.type != "solid" and latest.long >= 5):
        return 8, "discuss", []
    return 9, "none", []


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


def bts(person, nodule, scans, risks):
    latest = scans[-1]
    if latest.resolved:
        return 1, "none", []
    change = overall_change(scans, vdt_400_counts=True)
    if is_benign(nodule, latest):
        return 2, benign_action(nodule, change), []
    if is_mass(latest):
        return 3, "refer", []

    band = bts_band(latest)[0]
    pet = nodule.get("pet_uptake")
    herder = reaches_ten_percent(risks["herder"]) if pet else False
    if herder:
        return 4, "refer", []
    if change.growth and band != "small":
        return 6, "refer", []
    if herder is None:
        return 4, None, []
    if change.growth:
        return 5, "discuss", []

    brock = reaches_ten_percent(risks["brock"])
    large_without_pet = band == "large" and not pet
    if large_without_pet and not ct_done(scans, 3):
        if nodule.get("new"):
            return 7, "refer", []
        if brock is not False:
            return 8, "refer" if brock else None, []
    if not change.comparable:
        return 9, "discuss", []
    schedule = bts_schedule(nodule, scans)
    if not schedule:
        cancer = person.get("previous_cancer") or person.get("previous_lung_cancer")
        return 10, "discuss" if cancer or nodule.get("new") or change.slow else "none", []
    if large_without_pet and not ct_done(scans, 24) and brock is not False:
        return 11, "discuss" if brock else None, []
    if band == "subsolid" and ct_done(scans, 3) and brock is not False:
        return 12, "discuss" if brock else None, []
    if left := cts_left(scans, schedule):
        return 13, "ct", left
    if change.slow:
        return 14, "discuss", []
    return 15, "none", []
