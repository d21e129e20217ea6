"""The settings of refreshes. They are in no fingerprint."""

from dataclasses import dataclass

from modeling.errors import FactscribeError


@dataclass(frozen=True)
class RefreshSettings:
    sensor: bool = False
    """Start the new-dump sensor with the daemon. Dagster's UI can switch it too."""
    schedule: bool = False
    """The same for the monthly schedule."""
    day: int = 10
    """The schedule's day of the month."""
    quiet_seconds: int = 60
    """A file that changed this recently may still be being copied."""
    retries: int = 2
    retry_minutes: float = 30.0
    orphan_minutes: float = 10.0
    """A run that gives no sign of life for this long has failed."""
    webhook: str = ""
    max_shrink: float = 0.2
    """The share of its articles or sentences that the corpus may lose in one refresh."""
    keep: int = 3
    """Pruning keeps this many of the newest models, and this many promotions to undo."""

    def __post_init__(self) -> None:
        if not 1 <= self.day <= 28:
            raise FactscribeError("day must be from 1 to 28, which every month has")
        for name in ("quiet_seconds", "retries", "retry_minutes"):
            if getattr(self, name) < 0:
                raise FactscribeError(f"{name} cannot be negative")
        for name in ("orphan_minutes", "keep"):
            if getattr(self, name) < 1:
                raise FactscribeError(f"{name} must be 1 or more")
        if not 0 <= self.max_shrink <= 1:
            raise FactscribeError("max_shrink must be a share, from 0 to 1")
        if self.webhook and not self.webhook.startswith(("http://", "https://")):
            raise FactscribeError("webhook must begin with https:// or http://")
