"""Names for the codes and Wikidata items that files use without labelling them."""

import tomllib
from functools import cache
from pathlib import Path


@cache
def table(name: str) -> dict[str, str]:
    """One of the tables of `well_known.toml`."""
    return dict(_tables()[name])


def item_label(identifier: str) -> str | None:
    return table("items").get(identifier) or table("units").get(identifier)


@cache
def _tables() -> dict[str, dict[str, str]]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
