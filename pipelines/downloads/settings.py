"""What a profile without paths downloads, and from where."""

import re
from dataclasses import dataclass, field

from modeling.errors import FactscribeError
from pipelines.dumps.listing import Dump
from pipelines.dumps.locate import iso_date

NEWEST = "newest"
LAYOUTS = ("multistream", "export")
MAX_CONNECTIONS = 3
LAPTOP_PAGES = 8_000
"""About a third of the English dump's first part, whose pages are the oldest and longest."""
_LAPTOP_BYTES = 100_000_000

_WEBNLG_COMMIT = "587fa698bec705efbefe72a235a6019c2b9b8b6c"
_WEBNLG = (
    f"https://gitlab.com/shimorina/webnlg-dataset/-/archive/{_WEBNLG_COMMIT}/"
    f"webnlg-dataset-{_WEBNLG_COMMIT}.zip?path=webnlg_challenge_2017"
)


@dataclass(frozen=True)
class DownloadSettings:
    """None of this enters a fingerprint: the content of what is fetched does."""

    wiki: str = "enwiki"
    date: str = ""
    """A dump's date, or `newest` to ask at each run. Empty keeps the dump that was used last."""
    parts: int = 1
    """How many of the dump's first parts to fetch; 0 is all."""
    max_pages: int | None = None
    """Fetch only so many of each part's first pages; 0 is all. Unset, a lone large part is cut."""
    layout: str = ""
    """`multistream` or `export`. Empty takes the first for as long as it is published."""
    sites: tuple[str, ...] = ("https://dumps.wikimedia.org",)
    """Wikimedia's site or its mirrors, tried in this order."""
    connections: int = 2
    contact: str = ""
    """Your e-mail or web address, which Wikimedia asks for in the User-Agent."""
    webnlg: str = _WEBNLG
    """A zip archive that holds the folder `webnlg_challenge_2017`."""
    cache: str = field(default="", metadata={"file": True})
    """For WebNLG, lists of dump files and checksums. Empty is `downloads` in the home."""

    def __post_init__(self) -> None:
        if not re.fullmatch(r"[a-z0-9_]+", self.wiki):
            raise FactscribeError(f"wiki must be a name such as enwiki, not {self.wiki!r}")
        if self.date not in ("", NEWEST) and not iso_date(self.date):
            raise FactscribeError(f"date must be like 2024-08-01, or {NEWEST}, not {self.date!r}")
        if self.parts < 0:
            raise FactscribeError(f"parts must be 0 (all) or more, not {self.parts}")
        if (self.max_pages or 0) < 0:
            raise FactscribeError(f"max_pages must be 0 (all) or more, not {self.max_pages}")
        if self.layout not in ("", *LAYOUTS):
            raise FactscribeError(f"layout must be {' or '.join(LAYOUTS)}, not {self.layout!r}")
        if not 1 <= self.connections <= MAX_CONNECTIONS:
            raise FactscribeError(
                f"connections must be from 1 to Wikimedia's limit of {MAX_CONNECTIONS}, "
                f"not {self.connections}"
            )
        if not (self.contact.isascii() and self.contact.isprintable()):
            raise FactscribeError(f"contact must be one line of ASCII, not {self.contact!r}")
        if not self.sites:
            raise FactscribeError("sites must name at least one site")
        for address in (*self.sites, self.webnlg):
            if not is_web_address(address):
                raise FactscribeError(f"{address!r} must start with https:// or http://")

    def share_of(self, dump: Dump) -> Dump:
        """What is to be fetched of a published dump."""
        dump, pages = dump.first_parts(self.parts), self.max_pages
        if pages is None and self.parts == 1:
            size = dump.files[0].size
            pages = LAPTOP_PAGES if size is None or size > _LAPTOP_BYTES else 0
        return dump.first_pages(pages) if pages else dump

    @property
    def pinned_date(self) -> str | None:
        return iso_date(self.date)


def is_web_address(location: str) -> bool:
    return location.startswith(("http://", "https://"))
