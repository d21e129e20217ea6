"""From what a user names (a file, folder, glob or URL) to dump files and their indexes."""

import posixpath
import re
from typing import NamedTuple

from fsspec.implementations.local import LocalFileSystem

from modeling.errors import FactscribeError
from modeling.storage import files

_DUMP_NAME = re.compile(r"^[^.].*\.xml(?:-p\d+p\d+)?(?:\.(?:bz2|gz))?$", re.IGNORECASE)
_INDEX_NAME = re.compile(r"-index\d*\.txt[^/]*$")
_INDEXED_DUMP = re.compile(r"(.*?)(\d*)\.xml((?:-p\d+p\d+)?)\.bz2")


class DumpFile(NamedTuple):
    location: str
    index_location: str | None


def locate(source: str) -> list[DumpFile]:
    try:
        found = [location for location in _expand(source) if not _INDEX_NAME.search(location)]
        if not found:
            raise FactscribeError(f"{source} holds no dump: expected .xml, .xml.bz2 or .xml.gz")
        return [DumpFile(location, _index_of(location)) for location in sorted(found)]
    except FactscribeError:
        raise
    except (OSError, ImportError, ValueError) as error:
        raise FactscribeError(f"cannot read the dump {source}: {error}") from error


def _expand(source: str) -> list[str]:
    fs, path = files.filesystem(source)
    if is_web_address(source) and fs.exists(path):
        return [source]
    if fs.isfile(path):
        paths = [path]
    elif fs.isdir(path):
        listed = fs.ls(path, detail=False)
        paths = [child for child in listed if _DUMP_NAME.match(posixpath.basename(child))]
    elif not (paths := [match for match in fs.glob(path) if fs.isfile(match)]):
        raise FactscribeError(f"the dump {source} does not exist")
    return paths if isinstance(fs, LocalFileSystem) else list(map(fs.unstrip_protocol, paths))


def is_web_address(location: str) -> bool:
    return location.startswith(("http://", "https://"))


def _index_of(location: str) -> str | None:
    """`x3.xml-p1p9.bz2` is indexed by `x-index3.txt-p1p9.bz2`, as Wikimedia names them."""
    if not (name := _INDEXED_DUMP.fullmatch(location)):
        return None
    index = f"{name[1]}-index{name[2]}.txt{name[3]}"
    return next(filter(files.exists, (f"{index}.bz2", index)), None)
