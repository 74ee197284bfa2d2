"""What a guideline declares: a table of rows in which the first match wins, and the words that go with it."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Generic, Literal, NoReturn, TypeVar

from app.clinical.measures import size
from app.clinical.measures.bands import Scale
from app.clinical.measures.dates import Schedule
from app.clinical.measures.facts import Background, Facts
from app.clinical.models.logistic import Risk
from app.clinical.nodule import Nodule, Scan
from app.clinical.sources import Caution, Rule, Standing

Action = Literal["none", "ct", "discuss", "refer"]
Findings = TypeVar("Findings")  # whatever a guideline works out about a nodule, for its rows to read
Read = TypeVar("Read", contravariant=True)


@dataclass(frozen=True)
class Unknown:
    """A row's answer when it cannot say yes or no until some inputs are answered."""

    needs: Sequence[str]
    at_stake: str  # completes "will show whether it needs …"
    why: str

    def __bool__(self) -> NoReturn:
        raise TypeError("Unknown is neither yes nor no.")


@dataclass(frozen=True)
class Extension(Generic[Read]):
    """Where we take a published row further than its publication does."""

    sentence: str
    applies: Callable[[Read], bool]


@dataclass(frozen=True, eq=False)
class Row(Generic[Read]):
    code: str
    when: str  # the condition in plain words, with no full stop
    _: KW_ONLY
    applies: Callable[[Read], bool | Unknown]
    action: Action
    reason: Callable[[Read], str]
    standing: Standing
    where: str = ""  # its place in the publication
    extension: Extension[Read] | None = None
    headline: Callable[[Read], str] | None = None  # where the action has a more exact name
    alone: Callable[[Read], str] | None = None  # where the reason needs its figures, if it is all that is shown
    # Whether this result only shows that the guideline has run out, so that one which binds beside it decides alone.
    hands_over: Callable[[Read], bool] = lambda findings: False


@dataclass(frozen=True, eq=False)
class Remark(Generic[Read]):
    """A further sentence of the reason, which changes no action. `say` gives "" when there is nothing to say."""

    code: str
    when: str
    say: Callable[[Read], str]
    beside: tuple[Action, ...] = ("none", "ct", "discuss")
    in_report: bool = True  # unless the nodule's own line says it, or it is only a check for whoever measured


@dataclass(slots=True)
class Placement:
    """A category, with the scale and size that gave it, if a size did."""

    category: str
    scale: Scale[str] | None = None
    size: float = 0
    unless: str = ""  # what else it would be, while an answer is missing


@dataclass(slots=True)
class Rise:
    """Growth by a guideline's own measure."""

    mm: float
    since: Scan
    measure: str
    is_slow: bool = False


@dataclass(frozen=True)
class Categories(Generic[Findings]):
    management: Mapping[str, str]  # the lowest category first
    clear_scan: str
    place: Callable[[Findings], Placement | None]
    reason: Callable[[Findings], str]
    name: str = ""  # what goes before one, where its users do not say "category"
    modifier: Callable[[Background], str | None] = lambda background: None  # goes after the participant's
    modifier_means: str = ""

    def highest(self, categories: Collection[str | None]) -> str | None:
        return next((category for category in reversed([*self.management]) if category in categories), None)


@dataclass(frozen=True)
class WhenLimited:
    """A guideline's own answer to a CT that cannot be fully read. A nodule's more urgent action still stands."""

    category: str
    _: KW_ONLY
    unless: Collection[str]  # a nodule is in one of these
    rows: Sequence[Row[Background]]
    schedule: Callable[[Background], Schedule]


@dataclass(frozen=True, eq=False)
class Guideline(Generic[Findings]):
    key: str  # its folder's name, and its name in the API and in worklists
    name: str
    _: KW_ONLY
    edition: str
    citation: str
    goes_by: str  # completes a sentence that starts with its name, to say why it differs from another
    examine: Callable[[Facts, Mapping[str, Risk]], Findings]
    rows: Sequence[Row[Findings]]  # the last must match whatever is left
    schedule: Callable[[Findings], Schedule]  # asked for when a row's action is a CT
    has_grown: Callable[[Findings], bool]  # ranks equally urgent nodules
    own_growth: Callable[[Findings], Rise | None] = lambda findings: None  # so that no output calls it stable
    why_not: Callable[[Background], str] = lambda background: ""  # a sentence, if it does not apply to the case
    asks: Sequence[str] = ()  # the inputs that only it reads, which the form shows only while it is chosen
    is_marked_benign: Callable[[Nodule, Scan], bool] = size.is_marked_benign
    terms: Callable[[Findings, Action], str] = lambda findings, action: ""  # to go wherever its step does
    no_action: str = ""  # its own headline for that, when nothing else is due
    screening_months: int | None = None  # the longest gap between rounds that it counts on
    categories: Categories[Findings] | None = None
    when_limited: WhenLimited | None = None
    remarks: Sequence[Remark[Findings]] = ()
    cautions: Mapping[Caution, Callable[[Findings], bool]] = field(default_factory=dict)
    # These three are for the methods page and the sign-off page.
    scales: Sequence[Scale[Any]] = ()
    rules: Sequence[Rule] = ()
    notes: Sequence[str] = ()

    @property
    def category_name(self) -> str:
        return (self.categories and self.categories.name) or f"{self.name} category"
