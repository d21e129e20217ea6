"""Optional packages, such as spaCy's models, whose presence is in a fingerprint."""

from importlib.util import find_spec


def is_installed(name: str) -> bool:
    """False for a path, and for no name."""
    return name.isidentifier() and find_spec(name) is not None
