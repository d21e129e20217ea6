"""A dump as a list of files with checksums. Stored, it names exactly those files to any worker."""

import hashlib
from dataclasses import asdict, dataclass, replace

from modeling.errors import FactscribeError
from modeling.storage import files
from pipelines.dumps.locate import index_names, is_index

FORMAT_VERSION = 1
SUFFIX = ".dump.json"


@dataclass(frozen=True)
class ListedFile:
    location: str
    """For a published dump, its path on a site."""
    size: int | None
    checksum: str
    algorithm: str | None
    """None for a server's own ETag, which cannot be computed."""


@dataclass(frozen=True)
class Dump:
    files: tuple[ListedFile, ...]
    """Its parts in order, and their indexes."""
    date: str | None = None
    wiki: str | None = None
    """With `layout`, only for a dump that comes from Wikimedia's site or a mirror."""
    layout: str | None = None
    max_pages: int = 0
    """It stands for only so many of each part's first pages. 0 is all."""

    @property
    def identity(self) -> str:
        """A checksum of the files' content, whatever their names."""
        checksums = sorted(file.checksum for file in self.files)
        checksums += [f"{self.max_pages} pages"] if self.max_pages else []
        return hashlib.sha256(" ".join(checksums).encode()).hexdigest()

    @property
    def parts(self) -> list[tuple[ListedFile, ListedFile | None]]:
        """Each with its index."""
        named = {file.location: file for file in self.files}
        return [
            (file, next((named[name] for name in index_names(location) if name in named), None))
            for location, file in named.items()
            if not is_index(location)
        ]

    def first_parts(self, count: int) -> "Dump":
        """0 is all."""
        kept = self.parts[: count or None]
        return replace(self, files=tuple(file for part in kept for file in part if file))

    def first_pages(self, count: int) -> "Dump":
        """Without its indexes, which list every page."""
        return replace(self, files=tuple(part for part, _ in self.parts), max_pages=count)


def write_listing(location: str, dump: Dump) -> None:
    files.write_json(location, {"format_version": FORMAT_VERSION, **asdict(dump)})


def read_listing(location: str) -> Dump | None:
    if not files.exists(location):
        return None
    record = files.read_versioned_json(location, FORMAT_VERSION)
    try:
        listed = tuple(ListedFile(**file) for file in record["files"])
        return Dump(
            listed, record["date"], record["wiki"], record["layout"], record.get("max_pages", 0)
        )
    except (KeyError, TypeError) as error:
        raise FactscribeError(f"{location} is damaged: delete it and run again") from error


def name_for(value: object) -> str:
    """A file name that stands for a value."""
    return hashlib.sha256(repr(value).encode()).hexdigest()[:24]
