"""Optional packages: Factscribe's extras, and spaCy's models."""

from importlib.util import find_spec

from modeling.errors import FactscribeError

_PACKAGE_OF_EXTRA = {
    "celery": "dagster_celery",
    "kubernetes": "dagster_k8s",
    "nli": "transformers",
    "postgres": "psycopg",
    "pretrained": "transformers",
}


def is_installed(name: str) -> bool:
    """False for a path, and for no name."""
    return name.isidentifier() and find_spec(name) is not None


def require_extra(extra: str, feature: str) -> None:
    if not is_installed(_PACKAGE_OF_EXTRA[extra]):
        raise FactscribeError(
            f"{feature} needs Factscribe's `{extra}` extra: install `factscribe[{extra}]`"
        )
