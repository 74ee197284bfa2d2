"""Which guideline leads, and which binds beside it. The defaults are those of a site that has chosen nothing."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Policy:
    screening: str = "ukls"
    incidental: str = "bts"
    backstop: str = "bts"  # leads in place of one that does not apply,
    backed: tuple[str, ...] = ("ukls",)  # and binds beside these when they lead

    def usual_for(self, setting: str | None) -> str:
        return self.incidental if setting == "incidental" else self.screening
