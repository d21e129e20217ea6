"""The registry of one home. Making one costs nothing: the database is opened on first use."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime
from functools import cached_property
from typing import TYPE_CHECKING

from assets.store.versions import Manifest, Versions
from modeling.errors import FactscribeError
from orchestration.registry import address, lookup
from orchestration.registry.home_index import MODEL, REPORT

if TYPE_CHECKING:
    from sqlalchemy import Engine
    from sqlalchemy.orm import Session

    from modeling.ratings.study import Study
    from pipelines.gkb_review import Decision

_log = logging.getLogger("assets.registry")


class SqlRegistry:
    def __init__(self, location: str) -> None:
        self.location = location

    @property
    def has_place(self) -> bool:
        """False for a home in an object store, until a URL is set."""
        return bool(address.database_url(self.location))

    @property
    def may_exist(self) -> bool:
        """False where there is plainly nothing to read."""
        url = address.database_url(self.location)
        return bool(url and address.may_exist(url))

    @property
    def is_unmade(self) -> bool:
        """Opening it would make an empty one, which only a write should do."""
        return self.has_place and not self.may_exist

    @cached_property
    def engine(self) -> "Engine":
        from orchestration.registry.database import open_database

        return open_database(self.location)

    @contextmanager
    def session(self, *, write: bool = False) -> Iterator["Session"]:
        """Writers take turns. Rows can still be read once it has closed."""
        from sqlalchemy.orm import Session

        from orchestration.registry.database import exclusive

        with (
            self.plain_errors(),
            exclusive(self.engine) if write else self.engine.connect() as connection,
            Session(connection, expire_on_commit=False) as session,
        ):
            yield session
            session.flush()

    @contextmanager
    def plain_errors(self) -> Iterator[None]:
        """A damaged, locked or lost database is reported by its name."""
        from sqlalchemy.exc import DBAPIError

        try:
            yield
        except DBAPIError as error:
            url = address.required_url(self.location)
            raise address.unusable(url, error.orig or error) from error

    def decisions(self, at: datetime | None = None) -> Mapping[str, "Decision"]:
        if not self.may_exist:
            return {}
        from orchestration.registry.reviews import Reviews

        with self.plain_errors():
            return Reviews(self.engine).decisions(at=at)

    def studies(self) -> Sequence["Study"]:
        if not self.may_exist:
            return []
        from orchestration.registry.studies import Studies

        with self.plain_errors():
            return Studies(self.engine).all()

    def name_of(self, fingerprint: str) -> str | None:
        return lookup.name_of(self.location, fingerprint)

    def model_in_use(self, versions: Versions) -> str:
        return lookup.model_in_use(self.location, versions)

    def record_models(self, home: str) -> None:
        from orchestration.registry.recording import record_models

        record_models(self.session, home)

    def published(self, versions: Versions, manifest: Manifest) -> None:
        if manifest.recipe.asset not in (MODEL, REPORT) or not self.has_place:
            return

        try:
            self.record_models(versions.home)
        except FactscribeError as error:
            # The manifests hold all that is recorded, so a day's training need not fail for this.
            _log.warning(f"The model will be recorded when the registry is next used: {error}")
