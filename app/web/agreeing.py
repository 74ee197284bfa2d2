"""What the plan's buttons do to a draft. Each returns the name of the field that should have the focus."""

from app.clinical.assess import assess
from app.clinical.case import Case
from app.clinical.plan import PLAN_INPUTS
from app.clinical.planning import UNKNOWN_BASIS
from app.entry.cases import Site, plan_by_column
from app.entry.draft import Draft
from app.entry.proposal import PREFIX, agreed_on, plan_to_accept, read_proposal
from app.entry.typed import as_typed

PLANNING = "planning"  # the plan's fields are open
ACTIONS = ("change_plan", "cancel_plan", "accept_plan", "agree_plan", "withdraw_plan")


def edit_plan(draft: Draft, action: str, case: Case | None, site: Site) -> str:
    match action:
        case "change_plan":
            draft.texts[PLANNING] = "yes"
            return f"{PREFIX}step"
        case "accept_plan" if case:
            if plan := plan_to_accept(assess(case, site.profile.policy), site):
                _record(draft, agreed_on(case, plan, site))
        case "agree_plan" if case:
            proposal = read_proposal(draft.texts, case, site)
            if proposal.case is None:
                return next(iter(proposal.problems))
            _record(draft, proposal.case)
        case "withdraw_plan":
            _record(draft, Case())
        case "cancel_plan":
            _close(draft)
    return "change_plan"


def fix_basis(draft: Draft, case: Case | None) -> None:
    """A plan from a worklist has only a date for its basis, if that, and no correction could make it lapse."""
    if draft.texts.get("plan_step") and "/" not in draft.texts.get("plan_basis", ""):
        draft.texts["plan_basis"] = str(case.plan.basis) if case and case.plan else UNKNOWN_BASIS


def _record(draft: Draft, case: Case) -> None:
    agreed = plan_by_column(case.plan)
    draft.texts |= {name: as_typed(agreed.get(name)) for name in PLAN_INPUTS}
    _close(draft)


def _close(draft: Draft) -> None:
    draft.texts = {name: text for name, text in draft.texts.items() if not name.startswith((PREFIX, PLANNING))}
