"""One nodule's recommendation, from its result under each guideline, at a site with the default settings."""

from . import fleischner, lung_rads
from .findings import ct_done, is_avid, is_mass, sizes_disagree
from .growth import overall_change
from .lung_rads_sizes import is_marked_benign
from .pathways import benign_is_discussed, ukls_category
from .results import most_urgent_known, urgency


def applies(case, guideline):
    if guideline == "lung_rads":
        return lung_rads.applies(case)
    return fleischner.applies(case) if guideline == "fleischner" else True


def leading_guideline(case):
    if not applies(case, case.get("guideline")):
        return "bts"
    return case.get("guideline") or ("bts" if case.get("setting") == "incidental" else "ukls")


def bts_decides_alone(nodule, scans, ukls_row):
    if ukls_row not in (3, 8) or any(is_mass(scan) for scan in scans):
        return False
    change = overall_change(scans, "ukls")
    if change.growth or change.slow:
        return False
    if ukls_row == 8:
        return True
    if nodule.get("spiculated") is not False or any(scan.type != "solid" for scan in scans):
        return False
    since = scans[[ukls_category(nodule, scan) for scan in scans].index("4") :]
    return ct_done(since, 24 if since[0].volume and since[-1].volume else 48)


def binding_results(nodule, scans, results, leading):
    """The results that count, the leading one first, each named for the provision that makes it count."""
    ukls, bts = results["ukls"], results["bts"]
    if leading != "ukls":
        return [results[leading]._replace(row="leading")]
    if bts_decides_alone(nodule, scans, ukls.row):
        return [bts._replace(row=f"bts_alone_row_{ukls.row}")]
    return [ukls._replace(row="leading"), bts._replace(row="binding")]


def warning_sign(nodule, scans, leading):
    """Why the nodule must at least be discussed, if it must.

    A benign nodule that UKLS's row 2 discusses is tested only for Lung-RADS, because the others have the same row.
    """
    latest = scans[-1]
    if latest.resolved:
        return None
    if nodule.get("suspicious"):
        return "suspicious"
    if is_avid(nodule):
        return "pet_uptake"
    if leading == "lung_rads" and is_marked_benign(nodule, latest) and benign_is_discussed(nodule, scans, "ukls"):
        return "benign_discussed"
    return "sizes_disagree" if sizes_disagree(latest) else None


def recommend(nodule, scans, results, leading, start):
    binding = binding_results(nodule, scans, results, leading)
    result = min(binding, key=lambda each: urgency(each, start))
    sign = warning_sign(nodule, scans, leading)
    if result.action == "needs_input":
        known = most_urgent_known(binding)
        if sign and known in ("none", "ct"):
            return result._replace(row=f"needs_input_{sign}", at_least="discuss")
        return result._replace(row="needs_input", at_least=known)
    if sign and result.action in ("none", "ct"):
        return result._replace(row=sign, action="discuss", months=())
    return result
