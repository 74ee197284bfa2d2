"""Every named example with its answer under a site's profile, for the site to check before use."""

from app import __version__
from app.clinical.guidelines import GUIDELINES
from app.entry.cases import Site, case_from_values
from app.entry.profile import Profile
from app.examples import SITUATIONS
from app.examples.cases import TODAY, USUAL_CASE
from app.examples.details import details
from app.reporting.methods import SECTIONS
from app.reporting.summary import summarise


def acceptance_text(profile: Profile) -> str:
    site, lines, count, changed = Site(TODAY, profile), [], 0, 0
    for section in SECTIONS:
        lines += ["", section.title.upper()]
        for situation in (one for some in SITUATIONS[section.anchor].values() for one in some):
            summary = summarise(case_from_values(situation.values, site), site)
            answer = situation.read(summary)
            lines += ["", f"{situation.name}. {details(summary.case)}".rstrip(), f"    {answer}"]
            count += 1
            if answer != situation.answer:
                lines.append(f"    DIFFERS from the answer with no profile: {situation.answer}")
                changed += 1
    leading = profile.guideline
    heading = [
        f"Nodule Desk {__version__}: named examples for {profile.name or 'this site'}",
        f"{GUIDELINES[leading.screening].name} leads in screening, and {GUIDELINES[leading.incidental].name} for an "
        f"incidental nodule. bts_binds is {str(profile.bts_binds).lower()}.",
        f"{changed} of {count} answers differ from those with no profile.",
        f"Unless an example says otherwise, it is about {USUAL_CASE}.",
    ]
    return "\n".join(heading + lines)
