"""Encoders by name: those in `variants`, and users' own."""

import importlib
import inspect
import os
import pkgutil
import runpy
from typing import TYPE_CHECKING

from modeling.encoders import variants
from modeling.encoders.names import is_own
from modeling.errors import FactscribeError

if TYPE_CHECKING:
    from modeling.encoders.encoder import Encoder

TRUST_VARIABLE = "FACTSCRIBE_TRUST_ENCODER"
_trusted: set[str] = set()


def trust(name: str) -> None:
    """Allow an encoder that the user named. A model folder alone cannot have code run."""
    _trusted.add(name)


def encoder_class(name: str) -> "type[Encoder]":
    from modeling.encoders.encoder import Encoder

    if is_own(name) and name not in (*_trusted, os.environ.get(TRUST_VARIABLE)):
        raise FactscribeError(
            f"this model runs the code in {name}: if you trust it, set {TRUST_VARIABLE}={name}"
        )
    found = [
        kind
        for kind in _classes_in(name)
        if issubclass(kind, Encoder) and not inspect.isabstract(kind)
    ]
    if len(found) != 1:
        raise FactscribeError(f"{name} must define one complete Encoder, and has {len(found)}")
    return found[0]


def _classes_in(name: str) -> list[type]:
    try:
        if name.endswith(".py"):
            members = runpy.run_path(name)
        elif is_own(name):
            return [kind for kind in [pkgutil.resolve_name(name)] if isinstance(kind, type)]
        else:
            members = vars(importlib.import_module(f"{variants.__name__}.{name.replace('-', '_')}"))
    except (OSError, ImportError, SyntaxError, AttributeError, ValueError) as error:
        raise FactscribeError(f"cannot load the encoder {name}: {error}") from error
    classes = (member for member in members.values() if isinstance(member, type))
    return [kind for kind in classes if kind.__module__ == members["__name__"]]
