"""What the BTS rows read, and the thresholds that they hold it to. No UKLS probability is among it."""

import operator
from collections.abc import Mapping
from dataclasses import dataclass

from app.clinical.guidelines.bts.schedule import LARGE, Size, months_of, size_of
from app.clinical.guidelines.common.growth import Examined, judge
from app.clinical.measures.dates import is_done, remaining
from app.clinical.measures.facts import Facts
from app.clinical.models.logistic import Risk

INVESTIGATE_FROM = 0.10  # Brock or Herder
TREAT_ABOVE = 0.70  # Herder
WATCH_UP_TO_VDT_DAYS = 600
FIRST_CT_MONTHS = 3
NEW_WATCHED_MONTHS = 12
PET_OWED_MONTHS = 24


@dataclass(slots=True)
class Findings(Examined):
    size: Size  # of the latest scan
    months: tuple[int, ...]  # the whole schedule, done or not
    months_left: tuple[int, ...]
    had_pet: bool
    large_without_pet: bool
    brock: Risk
    herder: Risk

    @property
    def slow_vdt_days(self) -> float | None:
        return self.verdict.slow.vdt_days if self.verdict.slow else None

    def done(self, months: int) -> bool:
        return is_done(months, self.facts.scans)


def examine(facts: Facts, risks: Mapping[str, Risk]) -> Findings:
    size, months, had_pet = size_of(facts.latest), months_of(facts), facts.nodule.pet_uptake is not None
    return Findings(
        facts,
        judge(facts.pairs, within=operator.le),
        size,
        months,
        months_left=remaining(months, facts.scans),
        had_pet=had_pet,
        large_without_pet=size is LARGE and not had_pet,
        brock=risks["brock"],
        herder=risks["herder"],
    )
