"""Named situations with the answers that the rules call for. The tests run them, and the sign-off page prints them."""

from app.examples import checks, definitions, guidelines, models, plans, recommendation

# By section of the methods page, then by the code of a rule, row or remark, or "bands:" and a scale's code.
SITUATIONS = (
    recommendation.SECTIONS
    | plans.SECTIONS
    | guidelines.SECTIONS
    | definitions.SECTIONS
    | models.SECTIONS
    | checks.SECTIONS
)
