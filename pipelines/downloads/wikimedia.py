"""Which dumps Wikimedia's site or a mirror offers, in either of its layouts.

multistream   WIKI/20240801/dumpstatus.json
export        other/mediawiki_content_current/WIKI/2024-08-01/xml/bzip2/SHA256SUMS
"""

import datetime
import json
import re
from dataclasses import replace
from itertools import islice

from modeling.errors import FactscribeError
from pipelines.downloads.settings import LAYOUTS, DownloadSettings
from pipelines.downloads.web import Missing, Refused, Web, WebError, size_in
from pipelines.dumps.listing import Dump, ListedFile
from pipelines.dumps.locate import is_index, iso_date

_JOB = "articlesmultistreamdump"
_EXPORTS = "other/mediawiki_content_current"
_DATE_LINK = re.compile(r"""href=["'](?:[^"']*/)?(\d{4}-?\d\d-?\d\d)/?["']""")
_FILE_NAME = re.compile(r"\w[\w.-]*")
_SHA256_LINE = re.compile(r"([0-9a-fA-F]{64}) [ *](?:\./)?(.+)")
_PAGE_RANGE = re.compile(r"p(\d+)p\d+")
# The layouts cut their parts differently, so a profile should not go back and forth between them.
_ABANDONED_AFTER = datetime.timedelta(days=40)


def published_dump(web: Web, settings: DownloadSettings) -> Dump:
    """All parts of the pinned dump or the newest complete one, from the first site that has it."""
    problems, answered = [], False
    for site in settings.sites:
        try:
            return _on_site(web, site.rstrip("/"), settings)
        except FactscribeError as error:
            problems.append(str(error))
            answered |= not isinstance(error, WebError)
    advice = (
        'Under [download], set date = "newest", or add a mirror that has it to `sites`'
        if answered and settings.pinned_date
        else "Check the network and [download] `wiki` and `sites`, or try later"
    )
    raise FactscribeError(
        f"{'; '.join(problems)}. {advice}. Or set FACTSCRIBE_DUMP to a dump that you have"
    )


def _on_site(web: Web, site: str, settings: DownloadSettings) -> Dump:
    wiki, pinned = settings.wiki, settings.pinned_date
    found: list[Dump] = []
    offered, refusals = set(), []
    for layout in [settings.layout] if settings.layout else LAYOUTS:
        try:
            if pinned and (dump := _dump(web, site, wiki, layout, pinned)):
                return _with_sizes(web, site, dump)
            offered.update(dates := _dates(web, site, wiki, layout))
            dumps = (_dump(web, site, wiki, layout, date) for date in dates if not pinned)
            found += islice(filter(None, dumps), 1)
        except Refused as error:  # A mirror may carry one layout only.
            refusals.append(error)
    if found:
        return _with_sizes(web, site, _preferred(found))
    if refusals:
        raise refusals[0]
    if pinned and pinned not in offered:
        raise FactscribeError(
            f"{site} has no {wiki} dump of {pinned}, and Wikimedia deletes old dates "
            f"(it has {', '.join(sorted(offered)) or 'none'})"
        )
    if offered:
        raise FactscribeError(
            f"the {wiki} dump of {pinned or max(offered)} at {site} is unfinished"
        )
    raise FactscribeError(f"{site} lists no dumps of {wiki}")


def _preferred(dumps: list[Dump]) -> Dump:
    """Multistream parts hold articles only and are shared among workers without repacking."""
    first, last = (datetime.date.fromisoformat(dumps[n].date or "") for n in (0, -1))
    return dumps[-1] if last - first > _ABANDONED_AFTER else dumps[0]


def _dates(web: Web, site: str, wiki: str, layout: str) -> list[str]:
    """Newest first."""
    page = _text(
        web, f"{site}/{wiki}/" if layout == "multistream" else f"{site}/{_EXPORTS}/{wiki}/"
    )
    return sorted(filter(None, set(map(iso_date, _DATE_LINK.findall(page)))), reverse=True)


def _dump(web: Web, site: str, wiki: str, layout: str, date: str) -> Dump | None:
    """None unless it is complete."""
    folder, record, read = (
        (f"{wiki}/{date.replace('-', '')}", "dumpstatus.json", _from_status)
        if layout == "multistream"
        else (f"{_EXPORTS}/{wiki}/{date}/xml/bzip2", "SHA256SUMS", _from_sums)
    )
    url = f"{site}/{folder}/{record}"
    text = _text(web, url)
    try:
        listed = read(text) if text else []
        if not all(_FILE_NAME.fullmatch(file.location) for file in listed):
            raise ValueError("it names a file outside its folder")
    except (ValueError, LookupError, TypeError, AttributeError, OverflowError) as error:
        raise WebError(f"{url} is not a list of dump files ({error})") from error
    listed.sort(key=_first_page)
    paths = tuple(replace(file, location=f"{folder}/{file.location}") for file in listed)
    return None if all(is_index(f.location) for f in paths) else Dump(paths, date, wiki, layout)


def _from_status(text: str) -> list[ListedFile]:
    job = json.loads(text)["jobs"].get(_JOB, {})
    listed = job["files"] if job.get("status") == "done" else {}
    if not all("sha1" in file for file in listed.values()):
        return []  # Checksums are added after a job ends.
    return [
        ListedFile(name, int(file["size"]), file["sha1"].lower(), "sha1")
        for name, file in listed.items()
    ]


def _from_sums(text: str) -> list[ListedFile]:
    listed = []
    for line in filter(None, map(str.strip, text.splitlines())):
        if not (entry := _SHA256_LINE.fullmatch(line)):
            raise ValueError(f"it has the line {line[:40]!r}")
        if entry[2].endswith(".xml.bz2"):
            listed.append(ListedFile(entry[2], None, entry[1].lower(), "sha256"))
    return listed


def _first_page(file: ListedFile) -> tuple[int, str]:
    pages = _PAGE_RANGE.search(file.location)
    return int(pages[1]) if pages else 0, file.location


def _with_sizes(web: Web, site: str, dump: Dump) -> Dump:
    """An export's list has none."""
    sized = (
        file if file.size else replace(file, size=size_in(web.head(f"{site}/{file.location}")))
        for file in dump.files
    )
    return replace(dump, files=tuple(sized))


def _text(web: Web, url: str) -> str:
    try:
        return web.read(url).decode("utf-8-sig", "replace")
    except Missing:
        return ""
