"""The nurse's check in words. The page, the note, the printout and both letters state what is here."""

from dataclasses import dataclass
from datetime import date

from app.clinical.case import Case
from app.clinical.check import Check, pack_years, run_check
from app.clinical.eligibility import OLDEST, YOUNGEST
from app.clinical.participant import Participant
from app.clinical.wording.figures import MONTHS, capitalised, in_sentence, listed, long_date, measured
from app.clinical.wording.names import NAMES, answer_text, named
from app.reporting import eligibility
from app.reporting.follow_up import sentences
from app.reporting.inputs import spirometry_text
from app.reporting.nodule_line import Probability
from app.reporting.plain_text import ascii_only

HEADLINES = {
    "urgent_referral": "Urgent suspected-cancer referral",
    "symptoms": "A clinician decides on an urgent chest X-ray",
    "review": "A clinician reviews before any CT",
    "needs_input": "More answers needed",
    "not_eligible": "Not eligible for a CT",
    "wait": "Book a CT from",
    "book": "Book a CT",
}
TONES = {"urgent_referral": "refer", "symptoms": "discuss", "review": "discuss", "not_eligible": "none"}
CONDITIONS = ("copd", "bronchitis", "asthma", "pneumonia", "tuberculosis", "asbestos", "previous_cancer")
ABOUT_THE_SCAN = "It is quick, and it does not hurt. It can find lung cancer early, when it is easier to treat."
# The first sentence of each leads the letter. All are for a reading age of about 11.
TO_SAY = {
    "urgent_referral": (
        "You need to see a doctor urgently",
        "You told us that you have coughed up blood. This must be checked now.",
        "Ring your GP today, unless we have booked a doctor for you.",
        "Call 999 if you cough up more than a few spots, or find it hard to breathe.",
    ),
    "symptoms": (
        "A doctor or nurse needs to look into your symptoms",
        "You may need a chest X-ray very soon. Ring your GP today, unless we have booked this for you.",
    ),
    "review": (
        "A doctor or nurse needs to look at your answers",
        "They will check if a lung scan is right for you, and let you know.",
    ),
    "not_eligible": ("We are not offering you a lung scan at this time",),
    "wait": ("We would like to offer you a lung scan",),
    "book": ("We would like to offer you a lung scan", ABOUT_THE_SCAN, "We will be in touch with a date."),
}
NOT_OFFERED = {
    "age": f"The scan is for people aged {YOUNGEST} to {OLDEST}.",
    "risk": "Your answers put you below the level of risk at which we offer one.",
}
HAD_LUNG_CANCER = "They have had lung cancer: if that was within 5 years, it is an exclusion."
STILL_POSSIBLE = "This does not mean that you can never get lung cancer."


@dataclass(slots=True)
class CheckSummary:
    case: Case
    check: Check
    today: date

    @property
    def person(self) -> Participant:
        return self.case.participant

    @property
    def is_settled(self) -> bool:
        return self.check.outcome != "needs_input"

    @property
    def tone(self) -> str:
        return TONES.get(self.check.outcome, "ct")

    @property
    def headline(self) -> str:
        return sentences(HEADLINES[self.check.outcome], long_date(day) if (day := self.check.not_before) else "")

    @property
    def why(self) -> str:
        match self.check.outcome:
            case "urgent_referral":
                return "They are coughing up blood. Do not wait for screening."
            case "symptoms":
                return f"Symptoms: {answer_text('symptoms', self.person.symptoms)}."
            case "review":
                return f"Exclusions: {answer_text('exclusions', self.check.exclusions)}."
            case "needs_input":
                return f"Still to ask about: {named(self.check.needs)}."
            case "wait":
                return _last_ct(self.person)
        return eligibility.why(self.check.eligibility)

    @property
    def asides(self) -> list[str]:
        """Whatever a more urgent outcome would otherwise hide."""
        outcome, result = self.check.outcome, self.check.eligibility
        if outcome == "urgent_referral":
            return []
        said = outcome in ("book", "not_eligible") or (outcome, result.eligible) == ("needs_input", "needs_input")
        excluded = outcome == "symptoms" and self.check.exclusions
        asides = (
            "" if said else f"{eligibility.HEADLINES[result.eligible]}. {eligibility.why(result)}",
            f"{HEADLINES['review']}: {answer_text('exclusions', self.check.exclusions)}." if excluded else "",
            "Not yet asked about coughing up blood." if self.is_settled and self.person.haemoptysis is None else "",
            HAD_LUNG_CANCER if self.person.previous_lung_cancer and outcome in ("book", "wait") else "",
        )
        return [*filter(None, asides), *(caution.message for caution in result.cautions)]

    @property
    def to_say(self) -> list[str]:
        """A lead with no full stop, and then sentences."""
        words = list(TO_SAY.get(self.check.outcome, ()))
        if self.check.not_before:
            words += [f"You had a scan less than a year ago, so it will be from {long_date(self.check.not_before)}."]
            words += [ABOUT_THE_SCAN]
        if self.check.outcome == "not_eligible":
            why = NOT_OFFERED.get(self.check.eligibility.reason, "The scan is for people who have smoked.")
            words += [why, STILL_POSSIBLE]
        return words

    @property
    def probabilities(self) -> dict[str, Probability]:
        return {key: Probability(risk) for key, risk in self.check.eligibility.risks.items()}

    @property
    def record(self) -> dict[str, str]:
        """The answers, in the order that they were asked."""
        person = self.person
        risks = [
            f"{one.name} {in_sentence(one.headline)}" + (f" over {eligibility.PERIODS[key]}" if one.has_figure else "")
            for key, one in self.probabilities.items()
        ]
        parts = {
            "Participant": _answers(person, "age", "sex"),
            "Symptoms": _symptoms(person),
            "Smoking": smoking_text(person),
            "History": _history(person),
            "Measurements": sentences(_answers(person, "height_cm", "weight_kg"), spirometry_text(person)),
            "Risk of lung cancer": f"{'; '.join(risks)}.",
            "Exclusions": _exclusions(person, self.check),
            "Stop-smoking support": _support(person),
        }
        return {heading: text for heading, text in parts.items() if text}

    @property
    def note(self) -> str:
        opening = ", ".join(filter(None, ("Lung health check", long_date(self.today), self.case.reference)))
        outcome = sentences(f"Outcome: {self.headline}.", self.why, *self.asides)
        return ascii_only("\n".join((opening, outcome, *(f"{name}: {text}" for name, text in self.record.items()))))


def summarise_check(case: Case, today: date) -> CheckSummary:
    return CheckSummary(case, run_check(case.participant, today), today)


def smoking_text(person: Participant) -> str:
    if person.smoking_years == 0:
        return "Never smoked."
    packs, a_day = pack_years(person), person.cigarettes_per_day
    parts = (
        "smokes now" if person.smokes else f"stopped {_years(person.years_quit)} ago" if person.years_quit else "",
        f"smoked for {_years(person.smoking_years)}" if person.smoking_years else "years smoked not known",
        f"{measured(round(a_day, 1), 'cigarettes')} a day or the equivalent" if a_day else "",
        measured(round(packs, 1), "pack-years") if packs else "",
    )
    return capitalised(", ".join(filter(None, parts))) + "."


def _years(years: float) -> str:
    return "under a year" if years < 1 else measured(years, "year" if years == 1 else "years")


def _answers(person: Participant, *names: str) -> str:
    given = {name: getattr(person, name) for name in names}
    texts = [f"{NAMES[name]} {'not known' if one is None else answer_text(name, one)}" for name, one in given.items()]
    return capitalised("; ".join(texts)) + "."


def _symptoms(person: Participant) -> str:
    blood = {True: "Coughing up blood.", False: "Not coughing up blood.", None: "Not asked about coughing up blood."}
    if person.symptoms is None:
        return f"{blood[person.haemoptysis]} Other symptoms not answered."
    others = capitalised(answer_text("symptoms", person.symptoms)) if person.symptoms else "No other symptoms"
    return f"{blood[person.haemoptysis]} {others}."


def _history(person: Participant) -> str:
    names = NAMES | {"previous_cancer": "cancer outside the lung"}
    groups = {
        lead: [names[name] for name in CONDITIONS if getattr(person, name) is answer]
        for lead, answer in (("Yes", True), ("No", False), ("Not known", None))
    }
    groups["Yes"] += [NAMES["previous_lung_cancer"]] if person.previous_lung_cancer else []
    conditions = [f"{lead} for {listed(some)}." for lead, some in groups.items() if some]
    return sentences(*conditions, _answers(person, "family_history", "education", "ethnicity"))


def _exclusions(person: Participant, check: Check) -> str:
    answered = check.exclusions or person.exclusions is not None
    listing = capitalised(answer_text("exclusions", check.exclusions)) if answered else "Not answered"
    return sentences(f"{listing}.", _last_ct(person))


def _last_ct(person: Participant) -> str:
    """By its month, which is often all that was known."""
    day = person.last_chest_ct
    return f"The last chest CT was in {MONTHS[day.month - 1]} {day.year}." if day else ""


def _support(person: Participant) -> str:
    if person.cessation_offer:
        return f"Offered: {answer_text('cessation_offer', person.cessation_offer)}."
    return "No offer is recorded." if person.smokes else ""
