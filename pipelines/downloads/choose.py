"""Which dump a source stands for. With no source it is one that Wikimedia publishes."""

import logging
import posixpath
from fnmatch import fnmatch
from typing import Any, NamedTuple

from modeling.errors import FactscribeError
from modeling.storage import files
from pipelines.downloads.settings import LAYOUTS, NEWEST, DownloadSettings, is_web_address
from pipelines.dumps.checksums import details_of, listed_file
from pipelines.dumps.listing import SUFFIX, Dump, name_for, read_listing, write_listing
from pipelines.dumps.locate import NoDump, date_of, is_complete, locate

_SENSOR_WAIT_SECONDS = 5
_log = logging.getLogger(__name__)


class NewDump(NamedTuple):
    date: str | None
    files: dict[str, int | None]
    """The bytes of each."""
    key: str
    """Changes when any of the files does."""
    overrides: dict[str, Any]
    """The values of a profile that choose this dump."""


def known_dump(source: str | None, settings: DownloadSettings) -> Dump:
    """Contacts no web site: of a dump on one, it knows what the last run learnt."""
    if not source:
        if dump := _newest_recorded(settings) if settings.date == NEWEST else _recorded(settings):
            return settings.share_of(dump)
        raise FactscribeError(
            f"no dump has been fetched from {settings.sites[0]} yet: materialise an asset to "
            "download one, or set FACTSCRIBE_DUMP to your own"
        )
    if is_web_address(source):
        if dump := read_listing(_record_of_address(source, settings)):
            return dump
        raise FactscribeError(f"{source} has not been fetched yet: materialise wikipedia_dump")
    if source.endswith(SUFFIX) and (dump := read_listing(source)):
        return dump
    found = locate(source, settings.pinned_date)
    return Dump(tuple(listed_file(location, settings.cache) for location in found), date_of(found))


def look_up_dump(source: str | None, settings: DownloadSettings) -> Dump:
    """Asks the site about an address, or a date that is not known yet, and records the answer."""
    if not source and not _recorded(settings):
        dump = _published(settings)
        write_listing(_record_of_date(settings, dump.date, dump.layout), dump)
        return settings.share_of(dump)
    if source and is_web_address(source):
        return _at_address(source, settings)
    return known_dump(source, settings)


def fix_dump(source: str | None, settings: DownloadSettings) -> str:
    """A source that goes on naming the files that this one names now."""
    dump = look_up_dump(source, settings)
    listing = files.join(settings.cache, "runs", name_for(dump) + SUFFIX)
    if not files.exists(listing):
        write_listing(listing, dump)
    return listing


def newest_complete(source: str | None, settings: DownloadSettings) -> NewDump | None:
    """Quick enough for a sensor: it reads no file through, and records nothing."""
    if not source:
        dump = _recorded(settings) or _published(settings, longest_wait=_SENSOR_WAIT_SECONDS)
        dump = settings.share_of(dump)
        chosen = {"download": {"date": dump.date, "layout": dump.layout}}
        return NewDump(dump.date, {f.location: f.size for f in dump.files}, dump.identity, chosen)
    try:
        states = (_web_states if is_web_address(source) else _file_states)(source, settings)
    except NoDump:
        return None
    date, sizes = date_of(states), {location: size for location, (size, _) in states.items()}
    return NewDump(date, sizes, name_for(states), {"download": {"date": date or NEWEST}})


def is_still_in(source: str, dump: Dump, settings: DownloadSettings) -> bool:
    """Whether a folder or a glob holds a dump's files, unchanged."""
    return not is_web_address(source) and all(
        (file.location.startswith(files.join(source, "")) or fnmatch(file.location, source))
        and files.exists(file.location)
        and listed_file(file.location, settings.cache) == file
        for file, _ in dump.parts
    )


def _file_states(source: str, settings: DownloadSettings) -> dict[str, tuple[int | None, str]]:
    found = locate(source, settings.pinned_date)
    if not is_complete(found):
        raise NoDump(f"{source} is unfinished")
    details = {location: details_of(location) for location in found}
    return {name: (d["size"], str(d.get("ETag") or d.get("mtime"))) for name, d in details.items()}


def _web_states(source: str, settings: DownloadSettings) -> dict[str, tuple[int | None, str]]:
    from pipelines.downloads.address import files_at, state_of
    from pipelines.downloads.web import Web, size_in

    with Web(settings, _SENSOR_WAIT_SECONDS) as web:
        return {url: (size_in(h), state_of(h)) for url, h in files_at(web, source).items()}


def _published(settings: DownloadSettings, longest_wait: float | None = None) -> Dump:
    from pipelines.downloads.web import LONGEST_WAIT, Web
    from pipelines.downloads.wikimedia import published_dump

    with Web(settings, longest_wait or LONGEST_WAIT) as web:
        return published_dump(web, settings)


def _at_address(source: str, settings: DownloadSettings) -> Dump:
    from pipelines.downloads.address import dump_at
    from pipelines.downloads.web import Web, WebError

    record = _record_of_address(source, settings)
    try:
        with Web(settings) as web:
            dump = dump_at(web, source, settings.cache)
    except (WebError, NoDump) as error:
        if not (known := read_listing(record)):
            raise
        _log.warning(f"{error}. Going on with the files that were there last time")
        return known
    if settings.cache:
        write_listing(record, dump)
    return dump


def _recorded(settings: DownloadSettings) -> Dump | None:
    if not (date := settings.pinned_date):
        return None
    layouts = [settings.layout] if settings.layout else LAYOUTS
    records = (read_listing(_record_of_date(settings, date, layout)) for layout in layouts)
    return next(filter(None, records), None)


def _newest_recorded(settings: DownloadSettings) -> Dump | None:
    pattern = _record_of_date(settings, "*", settings.layout or "*")
    records = [r for r in files.children(posixpath.dirname(pattern)) if fnmatch(r, pattern)]
    return read_listing(records[-1]) if records else None


def _record_of_date(settings: DownloadSettings, date: str | None, layout: str | None) -> str:
    return files.join(settings.cache, "published", f"{settings.wiki}-{date}-{layout}{SUFFIX}")


def _record_of_address(source: str, settings: DownloadSettings) -> str:
    return files.join(settings.cache, "addresses", name_for(source) + SUFFIX)
