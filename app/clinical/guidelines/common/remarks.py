"""What any guideline's reason goes on to say."""

from app.clinical.guidelines.common.growth import GROWTH_FRACTION, GROWTH_VDT_DAYS, Examined
from app.clinical.guidelines.common.wording import change_text, doubling_time, volume_change
from app.clinical.guidelines.contract import Remark
from app.clinical.measures.dates import day_of
from app.clinical.measures.size import MAY_BE_ML_BELOW, unconfirmed_small_volume
from app.clinical.wording.figures import long_date, measured


def _taken_as_new(n: Examined) -> str:
    if not n.facts.new or n.facts.nodule.new:
        return ""
    return f"It is taken as new, because it is not on the CT of {long_date(n.facts.background.cts[0])}."


def _fast_but_small(n: Examined) -> str:
    vdt_days = n.verdict.fast_but_small.vdt_days if n.verdict.fast_but_small else None
    if vdt_days is None:
        return ""
    return f"A VDT of {doubling_time(vdt_days)} is short, but under {GROWTH_FRACTION:.0%} more volume is not growth."


def _earlier_growth(n: Examined) -> str:
    if n.verdict.earlier_growth is None or n.verdict.slow or n.verdict.growth:
        return ""
    return f"An earlier scan met the rule for growth, but the latest does not. {change_text(n.verdict.earlier_growth)}"


def _subsolid_volume(n: Examined) -> str:
    for pair in n.facts.pairs.to_latest:
        whole = None if pair.volume else pair.whole_volume
        if whole and whole.fraction >= GROWTH_FRACTION:
            since = long_date(day_of(pair.earlier))
            rise = f"Its whole volume is {volume_change(whole.fraction)} from {since}"
            return f"{rise}, but a subsolid nodule is judged by diameter."
    return ""


def _not_on_latest_ct(n: Examined) -> str:
    if not n.facts.missed_latest_ct:
        return ""
    return f"It was not measured on the latest CT, of {long_date(n.facts.background.cts[-1])}."


def _may_be_ml(n: Examined) -> str:
    volume = next(filter(None, map(unconfirmed_small_volume, n.facts.scans)), None)
    return (
        f"No diameter confirms the unit: {measured(volume, 'ml')} would be {measured(1000 * volume, 'mm³')}."
        if volume
        else ""
    )


REMARKS = (
    Remark[Examined](
        "taken_as_new",
        "The nodule is taken as new from its dates",
        _taken_as_new,
        ("none", "ct", "discuss", "refer"),
        in_report=False,
    ),
    Remark[Examined](
        "slow_growth_so_far",
        "There is slow growth, and a CT remains",
        lambda n: "It has grown, but too little or too slowly to count as growth." if n.verdict.slow else "",
        ("ct",),
        in_report=False,
    ),
    Remark[Examined](
        "fast_but_small",
        f"The VDT is under {GROWTH_VDT_DAYS} days, with less than {GROWTH_FRACTION:.0%} more volume",
        _fast_but_small,
        in_report=False,
    ),
    Remark[Examined]("earlier_growth", "An earlier scan had grown, but the latest has not", _earlier_growth),
    Remark[Examined](
        "subsolid_volume", f"A subsolid nodule’s whole volume is up {GROWTH_FRACTION:.0%} or more", _subsolid_volume
    ),
    Remark[Examined]("not_on_latest_ct", "The nodule has no scan on the case’s latest CT", _not_on_latest_ct),
    Remark[Examined](
        "may_be_ml", f"A volume under {MAY_BE_ML_BELOW} mm³ has no diameter beside it", _may_be_ml, ("none", "ct")
    ),
)
# Those that do not rest on the shared rule for growth.
ABOUT_THE_ENTRY = tuple(one for one in REMARKS if one.code in ("taken_as_new", "not_on_latest_ct", "may_be_ml"))
