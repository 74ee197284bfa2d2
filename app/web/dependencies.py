"""What a route can ask FastAPI for."""

from typing import Annotated

from fastapi import Depends

from app.entry.cases import Site
from app.settings import current_site


async def _site() -> Site:
    return current_site()  # a plain function would be sent to a thread


CurrentSite = Annotated[Site, Depends(_site)]
