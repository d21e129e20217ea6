"""The `articles` job: a dump's main-namespace pages as plain prose, links and infoboxes."""

from collections import Counter
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import pyarrow as pa

from modeling.errors import FactscribeError
from modeling.storage import files
from modeling.storage.tables import Table
from pipelines import wikipedia_dump
from pipelines.dumps import reuse
from pipelines.dumps.index import mismatch, page_digest
from pipelines.dumps.overlap import drop_older_copies
from pipelines.dumps.pages import BadPage, declared_namespaces, raw_pages
from pipelines.dumps.split import repack, split_in_place
from pipelines.dumps.streams import Shard, read_chunks, read_head
from pipelines.fingerprints import describe_settings
from pipelines.parts import summed
from pipelines.runner import Job, RunnerSettings, start_job
from pipelines.wikitext.templates import load_templates

CODE_VERSION = 2

_SPAN = [("start", pa.int32()), ("end", pa.int32())]
_LINKS = pa.list_(pa.struct([*_SPAN, ("target", pa.string())]))
_FIELD = pa.struct([("name", pa.string()), ("text", pa.string()), ("links", _LINKS)])
_INFOBOX = pa.struct([("name", pa.string()), ("fields", pa.list_(_FIELD)), ("is_main", pa.bool_())])

TABLE = Table(
    pa.schema(
        [
            ("page_id", pa.int64()),
            ("revision_id", pa.int64()),
            ("title", pa.string()),
            # A paragraph a line. All offsets count its characters.
            ("text", pa.string()),
            # In text order, never overlapping. A target may be a redirect.
            ("links", _LINKS),
            # The bold phrases of the first paragraph: the subject's names.
            ("subject_names", pa.list_(pa.string())),
            # A field's text has a line for each item of a list. A main box is about the subject.
            ("infoboxes", pa.list_(_INFOBOX)),
            # Where words were lost to an unknown template or a formula.
            ("gaps", pa.list_(pa.int32())),
        ]
    )
)

REDIRECTS_FOLDER = "redirects"
REDIRECTS = Table(pa.schema([("title", pa.string()), ("target", pa.string())]))
SET_ASIDE_FOLDER = "set_aside"
SET_ASIDE = Table(pa.schema([("title", pa.string()), ("reason", pa.string())]))

_REPORTED_TEMPLATES = 30


@dataclass(frozen=True)
class ArticleSettings:
    templates: str | None = field(default=None, metadata={"file": True})
    """A TOML file that adds to the table of templates, or overrules it."""
    shard_bytes: int = 16_000_000
    """About this much XML goes into each part."""
    max_page_bytes: int = 4_000_000
    """Of XML. Wikipedia allows 2 MiB of wikitext, which escaping makes longer."""
    max_set_aside_share: float = 0.01
    """The run fails when more than one page, and more than this share, is set aside."""

    def __post_init__(self) -> None:
        if min(self.shard_bytes, self.max_page_bytes) < 1:
            raise FactscribeError("shard_bytes and max_page_bytes must be at least 1")
        if not 0 <= self.max_set_aside_share <= 1:
            raise FactscribeError(
                f"max_set_aside_share must be from 0 to 1, not {self.max_set_aside_share}"
            )


@dataclass(frozen=True)
class _Part:
    number: int
    shard: Shard
    dump_file: str
    namespaces: tuple[str, ...]


def build(
    dump: str,
    out: str,
    settings: ArticleSettings,
    runner: RunnerSettings,
    previous: str | None = None,
) -> dict[str, Any]:
    """`previous` is the folder of another version, whose unedited pages are not parsed again."""
    load_templates(settings.templates)  # Refuse a bad table before any work.
    dump_files = wikipedia_dump.recorded_files(dump)
    signature = reuse.signature(CODE_VERSION, describe_settings(settings))
    earlier = reuse.open_earlier(previous, signature)
    with start_job(out, runner) as job:
        parts = _plan(dump_files, job, settings)
        results = job.map(partial(_read_part, out=out, settings=settings, earlier=earlier), parts)
        _check_indexes(dump_files, parts, results)
        counts = summed(result["counts"] for result in results)
        _check_yield(counts, dump_files, out, settings)
        rows = drop_older_copies(TABLE, out)
        reuse.write_index(out, signature, [result["blocks"] for result in results])
    unknown = summed(result["unknown"] for result in results).most_common(_REPORTED_TEMPLATES)
    return {
        "rows": rows,
        "older_copies": counts.pop("articles") - rows,
        **counts,
        "leftover_share": counts["leftover_sentences"] / counts["sentences"],
        "unknown_templates": ", ".join(f"{name} ({count})" for name, count in unknown),
    }


def _plan(dump_files: list[dict[str, Any]], job: Job, settings: ArticleSettings) -> list[_Part]:
    shards = {
        file["location"]: split_in_place(
            file["location"], file["bytes"], settings.shard_bytes, indexed=bool(file["index"])
        )
        for file in dump_files
    }
    whole = [location for location, found in shards.items() if found is None]
    repacking = partial(_repack, scratch=job.scratch, settings=settings)
    for location, pieces in zip(whole, job.map(repacking, list(enumerate(whole))), strict=True):
        shards[location] = list(map(Shard, pieces))
    parts: list[_Part] = []
    for location, found in shards.items():
        namespaces = tuple(sorted(declared_namespaces(read_head(location))))
        for shard in found or ():
            parts.append(_Part(len(parts), shard, location, namespaces))
    return parts


def _repack(numbered: tuple[int, str], scratch: str, settings: ArticleSettings) -> list[str]:
    number, location = numbered
    folder = files.join(scratch, "repacked", str(number))
    return repack(location, folder, settings.shard_bytes, settings.max_page_bytes)


def _read_part(
    part: _Part, out: str, settings: ArticleSettings, earlier: reuse.Earlier
) -> dict[str, Any]:
    from pipelines.wikitext.prose import TangledMarkup

    raws = list(raw_pages(read_chunks(part.shard), settings.max_page_bytes))
    heads = [(raw.field(b"id"), raw.field(b"title")) for raw in raws]
    page_ids = {int(page_id) for page_id, _ in heads if page_id.isdecimal() and len(page_id) < 19}
    articles = reuse.Articles(earlier.find(TABLE, page_ids), load_templates(settings.templates))
    namespaces = frozenset(part.namespaces)
    redirects, set_aside = [], []
    counts = Counter(pages=len(raws))
    for raw in raws:
        try:
            page = raw.parse(settings.max_page_bytes, namespaces)
            if not page.is_main:
                counts["other_namespaces"] += 1
            elif page.redirect is not None:
                redirects.append({"title": page.title, "target": page.redirect})
            else:
                articles.add(page)
        except (BadPage, TangledMarkup) as reason:
            set_aside.append({"title": raw.field(b"title"), "reason": str(reason)})
    del raws
    if articles.parsed:
        counts["articles"] = TABLE.write(out, articles.table(), part.number)
        reuse.PARSED.write(files.join(out, reuse.FOLDER), articles.parsed, part.number)
    for folder, table, rows in (
        (REDIRECTS_FOLDER, REDIRECTS, redirects),
        (SET_ASIDE_FOLDER, SET_ASIDE, set_aside),
    ):
        counts[folder] = table.write(files.join(out, folder), rows, part.number) if rows else 0
    unknown = Counter(cause for row in articles.parsed for cause in row["unknown"])
    return {
        "counts": {**counts, **articles.counts()},
        "unknown": dict(unknown.most_common(200)),
        "digest": sum(page_digest(*head) for head in heads),
        "blocks": reuse.blocks_of(row["page_id"] for row in articles.parsed),
    }


def _check_indexes(
    dump_files: list[dict[str, Any]], parts: list[_Part], results: list[dict[str, Any]]
) -> None:
    read = summed({p.dump_file: r["digest"]} for p, r in zip(parts, results, strict=True))
    for file in dump_files:
        if file["index"] and file["index_digest"] != read[file["location"]]:
            raise mismatch(file["index"], file["location"], "they list different pages")


def _check_yield(
    counts: Counter[str], dump_files: list[dict[str, Any]], out: str, settings: ArticleSettings
) -> None:
    source = dump_files[0]["location"] + (" and the other parts" if dump_files[1:] else "")
    share = settings.max_set_aside_share
    # One bad page is more than any sensible share of a small export.
    allowed = max(share * counts["pages"], 1 if share and counts["articles"] else 0)
    if counts["set_aside"] > allowed:
        first = next(SET_ASIDE.rows(files.join(out, SET_ASIDE_FOLDER)))
        raise FactscribeError(
            f"{counts['set_aside']:,} of {counts['pages']:,} pages in {source} were set aside, "
            f"more than max_set_aside_share ({share:g}). "
            f"The first is {first['title']!r}: {first['reason']}"
        )
    if counts["articles"] == counts["without_prose"]:
        raise FactscribeError(
            f"no article with any prose among the {counts['pages']:,} pages in {source}"
        )
