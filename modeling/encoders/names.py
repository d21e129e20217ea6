"""What the `encoder` setting may name. Listing the encoders needs no torch."""

import pkgutil
from pathlib import Path

_VARIANTS = str(Path(__file__).with_name("variants"))
ENCODERS = tuple(module.name.replace("_", "-") for module in pkgutil.iter_modules([_VARIANTS]))


def is_own(name: str) -> bool:
    """Whether this names a user's file, or a class as `package.module:Class`."""
    return name.endswith(".py") or ":" in name
