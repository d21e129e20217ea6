"""Pages from dump XML. Each is parsed alone, so that a bad one spoils no other."""

import html
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from lxml import etree

from pipelines.wikitext.titles import NAMESPACES, namespace_of, normal_title

_PIECE_START = re.compile(rb"<(?:page|revision)>")
_LONGEST_TAG = len(b"<revision>")
_HEAD_FIELD = re.compile(rb"<(title|id|timestamp)>([^<]*)<")
_REDIRECT = re.compile(r"\s*#redirect\s*:?\s*\[\[:?([^\[\]|]+)", re.IGNORECASE)


class Page(NamedTuple):
    page_id: int
    revision_id: int
    title: str
    is_main: bool
    """Whether it is in the namespace of articles."""
    redirect: str | None
    wikitext: str


class BadPage(Exception):
    """The page is set aside, for this reason."""


class RawPage(NamedTuple):
    """A page's XML up to its first revision, and that of its newest revision."""

    head: bytes
    revision: bytes

    def field(self, name: bytes) -> str:
        """The title or id, even where the XML is too broken to parse."""
        value = dict(_HEAD_FIELD.findall(self.head)).get(name, b"")
        return html.unescape(value.decode(errors="replace"))

    def parse(self, max_bytes: int, namespaces: frozenset[str]) -> Page:
        if len(self.revision) > max_bytes:
            raise BadPage(f"too large: over {max_bytes:,} bytes of XML")
        revision, closing_tag, _ = self.revision.partition(b"</revision>")
        if not revision:
            raise BadPage("no revision")
        parser = etree.XMLParser(resolve_entities=False, huge_tree=True, remove_comments=True)
        try:
            page = etree.fromstring(self.head + revision + closing_tag + b"</page>", parser)
            ids = int(page.findtext("id", "")), int(page.findtext("revision/id") or 0)
        except etree.XMLSyntaxError as error:
            raise BadPage(f"malformed XML: {error.msg}") from error
        except ValueError as error:
            raise BadPage("malformed XML: an id is missing or is not a number") from error
        title, text = (
            " ".join(page.findtext("title", "").split()),
            page.findtext("revision/text", ""),
        )
        if not title or max(map(abs, ids)) >= 2**63:
            raise BadPage("malformed XML: no title, or an id out of range")
        # Schemas before 0.6 have no <ns>, and do not say where a redirect leads.
        number = page.findtext("ns")
        is_main = number.strip() == "0" if number else namespace_of(title) not in namespaces
        declared, written = page.find("redirect[@title]"), _REDIRECT.match(text)
        target = declared.get("title") if declared is not None else written and written[1]
        return Page(*ids, title, is_main, normal_title(target) if target else None, text)


def declared_namespaces(head: bytes) -> frozenset[str]:
    """Those in the <siteinfo> at the head of a dump, and those of every English wiki."""
    names = re.findall(r"<namespace [^<>]*>([^<>\n]+)</", head.decode(errors="replace"))
    return NAMESPACES | {name.lower() for name in names}


def raw_pages(chunks: Iterable[bytes], max_bytes: int) -> Iterator[RawPage]:
    """Holds two revisions at most, however long a page's history."""
    head = newest = b""
    for piece in _pieces(chunks, max_bytes):
        if piece.startswith(b"<page>"):
            if head:
                yield RawPage(head, newest)
            head, newest = piece, b""
        elif not newest or _recency(piece) >= _recency(newest):
            newest = piece
    if head:
        yield RawPage(head, newest)


def _recency(revision: bytes) -> tuple[bytes, bytes]:
    fields = dict(reversed(_HEAD_FIELD.findall(revision[:512])))  # The first id is the revision's.
    return fields.get(b"timestamp", b""), fields.get(b"id", b"").zfill(20)


def _pieces(chunks: Iterable[bytes], max_bytes: int) -> Iterator[bytes]:
    """Cut before every <page> and <revision>. An enormous piece loses its middle."""
    pending = b""
    for chunk in chunks:
        searched = max(len(pending) - _LONGEST_TAG, 1)
        pending += chunk
        start = 0
        for tag in _PIECE_START.finditer(pending, searched):
            if _PIECE_START.match(pending, start):
                yield pending[start : tag.start()]
            start = tag.start()
        pending = pending[start:]
        if len(pending) > max_bytes + 2 * _LONGEST_TAG:
            pending = pending[: max_bytes + _LONGEST_TAG] + pending[-_LONGEST_TAG:]
    if _PIECE_START.match(pending):
        yield pending
