"""The site profile: a service's own details and its choice of guidelines, from a TOML file."""

import difflib
import tomllib
from functools import cached_property
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError
from pydantic_core import ErrorDetails

from app.clinical.guidelines import GUIDELINES
from app.clinical.inputs import Checklist
from app.clinical.policy import Policy
from app.entry.decoding import decode
from app.entry.problems import Unreadable

LARGEST_PROFILE = 64 * 1024
USUAL = Policy()
GuidelineKey = Annotated[str, Field(pattern=f"^({'|'.join(GUIDELINES)})$")]
Item = Annotated[str, Field(max_length=Checklist.longest, pattern=Checklist.pattern)]
Lines = Annotated[list[str], BeforeValidator(lambda text: text.strip().splitlines() if isinstance(text, str) else text)]
A_GUIDELINE, TEXT, TEXTS = f"one of: {', '.join(GUIDELINES)}", "text in quotes", "a list of texts in quotes"


class _Table(BaseModel):
    """A description completes "must be …"."""

    model_config = ConfigDict(extra="forbid", strict=True, frozen=True)


class Leading(_Table):
    screening: GuidelineKey = Field(default=USUAL.screening, description=A_GUIDELINE)
    incidental: GuidelineKey = Field(default=USUAL.incidental, description=A_GUIDELINE)


class Profile(_Table):
    name: str = Field(default="", description=TEXT)
    address: Lines = Field(default=[], description=f"{TEXT}, or a list of its lines")
    phone: str = Field(default="", description=TEXT)
    guideline: Leading = Field(default=Leading(), description="a table with the keys screening and incidental")
    bts_binds: bool = Field(default=True, description="true or false")
    screening_months: int = Field(default=24, ge=1, le=60, description="a whole number from 1 to 60")
    contact_days: int = Field(default=14, ge=1, le=90, description="a whole number from 1 to 90")
    nhs_numbers: bool = Field(default=False, description="true or false")
    teams: list[str] = Field(default=[], description=TEXTS)
    exclusions: list[Item] = Field(default=[], max_length=20, description=f"{TEXTS}: up to 20, with no semicolon")
    letter_footer: str = Field(default="", description=TEXT)

    @cached_property
    def policy(self) -> Policy:
        return Policy(
            self.guideline.screening, self.guideline.incidental, backed=USUAL.backed if self.bts_binds else ()
        )


KEYS = Profile.model_fields | {f"guideline.{name}": field for name, field in Leading.model_fields.items()}


def read_profile(data: bytes) -> Profile:
    if len(data) > LARGEST_PROFILE:
        raise Unreadable("too_large", f"The file is over {LARGEST_PROFILE // 1024} kB.")
    try:
        return Profile.model_validate(_parse(decode(data)))
    except ValidationError as error:
        raise Unreadable("invalid_profile", " ".join(dict.fromkeys(map(_fault, error.errors())))) from None


def _parse(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise Unreadable("invalid_toml", f"It is not valid TOML: {error}.") from None


def _fault(error: ErrorDetails) -> str:
    key = ".".join(part for part in error["loc"] if isinstance(part, str))
    if error["type"] != "extra_forbidden":
        return f"{key} must be {KEYS[key].description}."
    if (own := key.removeprefix("guideline.")) in Profile.model_fields:
        return f"{own} is under [guideline]. Move it above that line."
    close = difflib.get_close_matches(key, KEYS, n=1)
    return f"{key} is not a setting. " + (
        f"Did you mean {close[0]}?" if close and close != [key] else f"They are: {', '.join(KEYS)}."
    )
