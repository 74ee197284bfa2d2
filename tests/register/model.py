"""What the specification says of one person, sharing no code with the register. Only a bare case is assessed for it."""

import copy
import json
import math
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cache

from tests.cases import answer

STATES = ("needs_review", "overdue", "due_soon", "waiting", "closed")
CLOSING = ("discharge", "cancer_service", "declined", "moved", "died")
ACTION_OF = {"ct": "ct", "mdt": "discuss", "screening": "none"} | dict.fromkeys(CLOSING, "none")
ACTION_OF |= dict.fromkeys(("pet_ct", "biopsy", "clinic", "treatment"), "refer")
URGENCY = ("none", "ct", "discuss", "refer")
CAUSES = ("ct", "pet", "cancer", "merge", "recommendation", "symptom", "proposal", "worse")


@cache
def _assessed(text):
    return answer(json.loads(text))


def rank(action, due):
    """Of two CTs, the earlier is the more urgent."""
    return URGENCY.index(action), -due.toordinal() if action == "ct" else 0


def has_grown(before, after):
    if "volume_mm3" in before and "volume_mm3" in after:
        ratio = after["volume_mm3"] / before["volume_mm3"]
        days = (date.fromisoformat(after["date"]) - date.fromisoformat(before["date"])).days
        return ratio >= 1.25 and days * math.log(2) / math.log(ratio) < 400
    return after.get("long_axis_mm", 0) - before.get("long_axis_mm", math.inf) >= 2


@dataclass
class Nodule:
    features: dict
    scans: dict  # by date, and all solid
    removed: set = field(default_factory=set)  # dates of the scans that a user took out
    cancer: bool | None = None

    def signs(self):
        *earlier, latest = (self.scans[day] for day in sorted(self.scans))
        found = {name for name in ("spiculated", "suspicious") if self.features.get(name)}
        found |= {"mass"} if latest.get("long_axis_mm", 0) > 30 else set()
        return found | ({"growing"} if any(has_grown(one, latest) for one in earlier) else set())


@dataclass
class Plan:
    step: str
    due: date | None
    overrode: bool  # with something more urgent than the recommendation
    before_any_ct: bool = False
    lapsed: bool = False


@dataclass
class Person:
    identifiers: list
    participant: dict = field(repr=False)
    born: date | None = None
    nodules: dict = field(default_factory=dict)
    clear_cts: set = field(default_factory=set)
    plan: Plan | None = None
    appointments: list = field(default_factory=list)  # each date, and whether it was missed

    def copy(self):
        return copy.deepcopy(self)

    @property
    def cts(self):
        return self.clear_cts.union(*(nodule.scans for nodule in self.nodules.values()))

    @property
    def died(self):
        return self.plan.due if self.plan and self.plan.step == "died" else None

    @property
    def stands(self):
        return bool(self.plan) and not self.plan.lapsed

    def has_ct_after(self, day):
        return bool(day) and any(ct > str(day) for ct in self.cts)

    def case(self):
        """As a user would type it: with a date of birth, they give no age."""
        return {
            "participant": self.participant | ({} if self.born else {"age": 66}),
            "nodules": [
                one.features | {"id": own, "scans": [one.scans[day] for day in sorted(one.scans)]}
                for own, one in self.nodules.items()
            ],
            "ct_dates": sorted(self.clear_cts) or None,
        }

    def assessed(self):
        case = self.case()
        if self.born and self.cts:
            day = date.fromisoformat(max(self.cts))
            before_birthday = (day.month, day.day) < (self.born.month, self.born.day)
            case["participant"] |= {"age": day.year - self.born.year - before_birthday}
        return _assessed(json.dumps(case))

    def recommended(self):
        """The action and its date, or the least that they can be."""
        found = self.assessed()["recommendation"]
        return found["action"] or found["at_least"], found["next_ct_due"] or found["at_least_due"]

    def advice(self):
        names = ("action", "at_least", "next_ct_due", "at_least_due", "category")
        return {one["id"]: [one["recommendation"][name] for name in names] for one in self.assessed()["nodules"]}

    def proposal(self):
        """The nurse's check. Everyone here is eligible."""
        if self.participant["haemoptysis"]:
            return "clinic today"
        return "clinic" if self.participant["symptoms"] or self.participant["exclusions"] else "ct"

    def complaints(self):
        return {*self.participant["symptoms"], *["blood"] * self.participant["haemoptysis"]}

    def action(self):
        """After a lapsed override it is at least a discussion, until a clinician agrees another plan."""
        action, due = self.recommended()
        if self.plan and self.plan.lapsed and self.overrode() and action != "refer":
            return "discuss", None
        return action, due

    def overrode(self):
        """The specification is silent on a clinic visit planned before any CT: it counts unless the check wants one."""
        if self.plan.step == "clinic" and self.plan.before_any_ct:
            return self.proposal() == "ct"
        return self.plan.overrode

    def _rank_of(self, step, due):
        return rank("refer" if (step, self.recommended()[0]) == ("mdt", "refer") else ACTION_OF[step], due)

    def needs_reason(self, step, due):
        return self._rank_of(step, due) < rank(*self.action())

    def agree(self, step, due):
        if self.cts:
            self.plan = Plan(step, due, self._rank_of(step, due) > rank(*self.recommended()))
        else:
            self.plan = Plan(step, due, ACTION_OF[step] in ("discuss", "refer"), before_any_ct=True)

    def state(self, today):
        if self.died:
            return "closed"
        if not self.stands:
            return "needs_review"
        if self.plan.step in CLOSING:
            return "closed"
        days = (self.plan.due - today).days
        return "overdue" if days < 0 else "due_soon" if days <= 28 else "waiting"

    def is_for_mdt(self):
        if self.died or self.stands:
            return self.plan.step == "mdt"
        return self.action()[0] in ("discuss", "refer")


def causes_of_lapsing(before, after):
    known = [(own, before.nodules[own], one) for own, one in after.nodules.items() if own in before.nodules]
    advice = before.advice()
    referred = [(was.signs(), now.signs()) for own, was, now in known if advice[own][0] == "refer"]
    found = {
        "ct": after.cts - before.cts,
        "pet": any(now.features.get("pet_uptake") != was.features.get("pet_uptake") for _, was, now in known),
        "cancer": any(now.cancer and not was.cancer for _, was, now in known),
        "merge": len(after.identifiers) > len(before.identifiers),
        "recommendation": after.advice() != advice,
        "symptom": after.complaints() - before.complaints(),
        "proposal": not after.cts and after.proposal() != before.proposal(),
        "worse": any(now - was for was, now in referred),
        # The specification asks for neither of these, but they cost only a second look.
        "a sign taken back": any(was - now for was, now in referred),
        "a CT taken out": before.cts - after.cts,
    }
    return {cause for cause, applies in found.items() if applies}


def merged(kept, other, same):
    """The two as one, or None if they disagree on a fact. `same` gives the kept record's id for the other's nodules."""
    if kept.born and other.born and kept.born != other.born:
        return None
    both, other = kept.copy(), other.copy()
    for own, theirs in other.nodules.items():
        ours = both.nodules.setdefault(same[own], theirs)
        if any(ours.scans.get(day, scan) != scan for day, scan in theirs.scans.items()):
            return None
        if {ours.cancer, theirs.cancer} == {True, False}:
            return None
        ours.scans, ours.removed = ours.scans | theirs.scans, ours.removed | theirs.removed
        ours.cancer = theirs.cancer if ours.cancer is None else ours.cancer
    both.identifiers += other.identifiers
    both.appointments += other.appointments
    both.born, both.clear_cts = kept.born or other.born, kept.clear_cts | other.clear_cts
    if deaths := [one.plan for one in (both, other) if one.died]:
        both.plan = min(deaths, key=lambda plan: plan.due)
    elif plans := [one.plan for one in (both, other) if one.plan]:
        both.plan = max(plans, key=lambda plan: (replace(both, plan=plan).overrode(), not plan.lapsed))
    return None if both.has_ct_after(both.died) else both
