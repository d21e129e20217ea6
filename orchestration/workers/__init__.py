"""Where a run's steps execute: in its own process, on Celery workers or in Kubernetes pods."""

import os
from typing import Literal

from modeling.errors import FactscribeError
from modeling.extras import require_extra

VARIABLE = "FACTSCRIBE_WORKERS"
CPU_QUEUE = "cpu"


def kind_of_workers() -> Literal["celery", "kubernetes"] | None:
    if not (value := os.environ.get(VARIABLE)):
        return None
    if value != "kubernetes" and not value.startswith(("redis://", "rediss://")):
        raise FactscribeError(f"{VARIABLE} must be redis://HOST:PORT, kubernetes, or unset")
    kind: Literal["celery", "kubernetes"] = "kubernetes" if value == "kubernetes" else "celery"
    require_extra(kind, VARIABLE)
    return kind
