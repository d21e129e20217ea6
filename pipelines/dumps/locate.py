"""From what a user names (a file, folder or glob) to dump files and their indexes."""

import datetime
import logging
import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable

from modeling.errors import FactscribeError
from modeling.storage import files
from pipelines.dumps.streams import looks_finished

_DUMP_NAME = re.compile(r"^[^.].*\.xml(?:-p\d+p\d+)?(?:\.(?:bz2|gz))?$", re.IGNORECASE)
_INDEX_NAME = re.compile(r"-index\d*\.txt[^/]*$")
_INDEXED_DUMP = re.compile(r"(.*?)(\d*)\.xml((?:-p\d+p\d+)?)\.bz2")
_DATE = re.compile(r"(?<![\dp])20\d\d(-?)\d\d\1\d\d(?![\dp])")  # Not a page id, as in p20010101p.
_EXPORT_FOLDER = re.compile(r"/xml/bzip2$")
# As browsers and download tools name a file that is on its way, and as rsync hides one.
_ARRIVING = re.compile(
    r"\.xml[^/]*\.(?:part|crdownload|download|aria2)$|/\.[^/]*\.xml[^/]*\.\w{6}$"
)
_log = logging.getLogger(__name__)


class NoDump(FactscribeError):
    """Nothing is there yet."""


def locate(source: str, date: str | None = None) -> list[str]:
    """The dump's parts, each followed by its index. `date` chooses among a folder's dumps."""
    try:
        parts = sorted(location for location in _expand(source, date) if not is_index(location))
        if not parts:
            raise NoDump(f"{source} holds no dump: expected .xml, .xml.bz2 or .xml.gz")
        indexes = (next(filter(files.exists, index_names(part)), None) for part in parts)
        return [file for pair in zip(parts, indexes, strict=True) for file in pair if file]
    except FactscribeError:
        raise
    except (OSError, ImportError, ValueError) as error:
        raise FactscribeError(f"cannot read the dump {source}: {error}") from error


def is_index(location: str) -> bool:
    return bool(_INDEX_NAME.search(location))


def index_names(location: str) -> list[str]:
    """`x3.xml-p1p9.bz2` is indexed by `x-index3.txt-p1p9.bz2`, as Wikimedia names them."""
    if not (name := _INDEXED_DUMP.fullmatch(location)):
        return []
    index = f"{name[1]}-index{name[2]}.txt{name[3]}"
    return [f"{index}.bz2", index]


def iso_date(text: str) -> str | None:
    """`20240801` or `2024-08-01` as the latter; None for anything else."""
    try:
        return datetime.date.fromisoformat(text).isoformat()
    except ValueError:
        return None


def date_of(locations: Iterable[str]) -> str | None:
    """The date that all the files have, in their own names or else their folders'."""
    dates = {_date_in(location) or _date_in(_folder_of(location)) for location in locations}
    return dates.pop() if len(dates) == 1 else None


def is_complete(locations: list[str]) -> bool:
    """As far as their last bytes, and the half-downloaded files beside them, can tell."""
    date = date_of(locations)
    beside = (file for f in set(map(posixpath.dirname, locations)) for file in files.children(f))
    if any(_ARRIVING.search(file) and date_of([file]) == date for file in beside):
        return False
    return all(looks_finished(f) for f in locations if f.endswith(".bz2") or not is_index(f))


def _expand(source: str, date: str | None) -> list[str]:
    fs, path = files.filesystem(source)
    fs.invalidate_cache()
    full = str if files.is_local(source) else fs.unstrip_protocol
    if fs.isfile(path):
        return [full(path)]
    if fs.isdir(path):
        return _in_folder(full(path), date)
    if not (matches := [full(match) for match in fs.glob(path) if fs.isfile(match)]):
        raise NoDump(f"the dump {source} does not exist")
    return matches


def _in_folder(folder: str, date: str | None) -> list[str]:
    """Of several dated dumps, one: a union would bring back the pages deleted between them."""
    found = _dump_files(folder)
    if not all(map(_date_in, found)):
        return found
    dumps: defaultdict[str, list[str]] = defaultdict(list)
    for child in files.children(folder):
        if its_date := _date_in(child):
            dumps[its_date] += [child] if child in found else _in_subfolder(child)
    dates = sorted(filter(dumps.get, dumps), reverse=True)
    if date and date not in dates:
        held = ", ".join(dates) or "none"
        raise NoDump(f"{folder} holds no dump of {date}, which `date` asks for. It has {held}")
    if date or len(dates) < 2:
        return dumps[date or dates[0]] if dates else []
    chosen = next((date for date in dates if is_complete(dumps[date])), dates[0])
    if chosen != dates[0]:
        _log.warning(f"the dump of {dates[0]} in {folder} is unfinished: using that of {chosen}")
    return dumps[chosen]


def _in_subfolder(location: str) -> list[str]:
    fs, path = files.filesystem(location)
    if not fs.isdir(path):
        return []
    return _dump_files(location) or _dump_files(files.join(location, "xml", "bzip2"))


def _dump_files(folder: str) -> list[str]:
    return [file for file in files.children(folder) if _DUMP_NAME.match(posixpath.basename(file))]


def _folder_of(location: str) -> str:
    return _EXPORT_FOLDER.sub("", posixpath.dirname(location))


def _date_in(location: str) -> str | None:
    found = _DATE.search(posixpath.basename(location))
    return iso_date(found[0]) if found else None
