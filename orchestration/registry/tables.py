"""The rows of models, promotions and refreshes."""

from datetime import datetime
from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column, relationship

from orchestration.registry.database import Base, now


class Model(Base):
    """A version of `gcp_model`. The row outlives the folder."""

    __tablename__ = "models"

    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str] = mapped_column(unique=True)
    fingerprint: Mapped[str] = mapped_column(unique=True)
    profile: Mapped[str]
    """The one that built it, and so may prune it. Empty where that is not known."""
    built_at: Mapped[datetime]
    settings: Mapped[dict[str, Any]] = mapped_column(sa.JSON)
    """Its own and those of all that it was made from, by their names in a profile."""
    seed: Mapped[int | None] = mapped_column(sa.BigInteger)
    code_version: Mapped[int]
    dump_date: Mapped[str | None]
    inputs: Mapped[dict[str, str]] = mapped_column(sa.JSON)
    """The fingerprints of those assets, and the checksums of the dump and the dataset."""
    scores: Mapped[dict[str, float]] = mapped_column(sa.JSON)
    kept: Mapped[bool] = mapped_column(default=False)


class Promotion(Base):
    """A profile's promotions that are not undone form a stack, and the top one is in force."""

    __tablename__ = "promotions"

    id: Mapped[int] = mapped_column(primary_key=True)
    profile: Mapped[str]
    model_id: Mapped[int] = mapped_column(sa.ForeignKey("models.id"))
    reason: Mapped[str]
    promoted_at: Mapped[datetime] = mapped_column(default=now)
    undone_at: Mapped[datetime | None]
    expired: Mapped[bool] = mapped_column(default=False)
    """It lies too deep in the stack to hold its model back from pruning."""

    model: Mapped[Model] = relationship(lazy="joined")


class Refresh(Base):
    """What became of one dump in one profile."""

    __tablename__ = "refreshes"
    __table_args__ = (sa.UniqueConstraint("profile", "dump"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    profile: Mapped[str]
    dump: Mapped[str]
    """The checksum of its content."""
    overrides: Mapped[dict[str, Any]] = mapped_column(sa.JSON, default=dict)
    """The values that make the profile read it."""
    dump_date: Mapped[str | None]
    state: Mapped[str]
    attempt: Mapped[int] = mapped_column(default=0)
    """How many runs it has had. Each run carries its number."""
    accepted: Mapped[bool] = mapped_column(default=False)
    """Someone has accepted its smaller corpus."""
    outcome: Mapped[str] = mapped_column(default="")
    alert_due: Mapped[bool] = mapped_column(default=False)
    changed_at: Mapped[datetime] = mapped_column(default=now)
    heard_at: Mapped[datetime] = mapped_column(default=now)
    """Its run's last sign of life."""
