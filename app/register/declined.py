"""Why the register will not do something, where no one field is at fault."""

from typing import Literal

from app.entry.problems import Problem, Refusal, Unreadable

Cause = Literal["signed_out", "forbidden", "forged", "not_found", "duplicate", "stale", "slow_down", "unavailable"]


class Declined(Unreadable):
    def __init__(self, cause: Cause, message: str) -> None:
        super().__init__(cause, message)


def stale() -> Declined:
    return Declined("stale", "Not saved: the record has changed since this version of it was read.")


def fault(field: str, code: str, message: str) -> Refusal:
    return Refusal([Problem(tuple(field.split(".")), code, message)])
