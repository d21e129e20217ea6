"""What the routes share."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, Any

import sqlalchemy as sa
from anyio import CapacityLimiter
from fastapi import Depends, HTTPException, Request, Response

from assets.store.versions import Versions
from modeling.errors import FactscribeError
from modeling.evaluation.checking.checker import Checker
from modeling.evaluation.settings import NLI_MODEL
from orchestration.registry.database import open_database
from orchestration.registry.reviews import Reviews
from orchestration.registry.studies import Studies
from orchestration.web.access import Access
from orchestration.web.batching import Batcher
from orchestration.web.models import OfferedModels
from orchestration.web.pages import page


@dataclass(frozen=True)
class Site:
    versions: Versions
    registry: str
    models: OfferedModels
    access: Access
    nli_model: str = NLI_MODEL
    batcher: Batcher = field(default_factory=Batcher)
    checks: CapacityLimiter = field(default_factory=lambda: CapacityLimiter(1))
    """A check is slow, so checks take turns on a thread of their own."""

    @cached_property
    def checker(self) -> Checker:
        try:
            return Checker.load(self.nli_model)
        except FactscribeError as error:
            raise HTTPException(503, str(error)) from error

    @cached_property
    def engine(self) -> sa.Engine:
        """Opened on first use: the playground and the API need no database."""
        try:
            return open_database(self.registry)
        except (FactscribeError, OSError) as error:
            raise HTTPException(503, str(error)) from error

    @property
    def reviews(self) -> Reviews:
        return Reviews(self.engine)

    @property
    def studies(self) -> Studies:
        return Studies(self.engine)

    def page(self, template: str, status: int = 200, /, **values: Any) -> Response:
        """An organiser's page, whose header lets them sign out."""
        return page(template, status, has_token=bool(self.access.token), **values)


async def _site(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


ThisSite = Annotated[Site, Depends(_site)]
