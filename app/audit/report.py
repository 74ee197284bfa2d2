"""The printable report, for the browser and the command."""

from typing import Any

from app.audit import plots, wording
from app.audit.findings import Figures
from app.entry.cases import Site
from app.reporting.templates import styles, templates


def report_html(audit: Figures, site: Site, *, standalone: bool = False) -> str:
    """Standing alone, it carries its own styles."""
    context: dict[str, Any] = {"audit": audit, "words": wording, "plots": plots, "today": site.today}
    if not standalone:
        return templates.get_template("audit/report.html").render(context)
    own_styles = styles("base", "result", "print", "audit")
    return templates.get_template("audit/standalone.html").render(context, styles=own_styles)
