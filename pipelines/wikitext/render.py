"""Rendering templates and links in one pass over mwparserfromhell's tokens.

Building its tree of nodes would take several times as long as the tokenising.
"""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from mwparserfromhell.parser import CTokenizer, tokens
from mwparserfromhell.parser.tokenizer import Tokenizer

from pipelines.wikitext.marks import (
    END_OF_LEAD,
    GAP,
    LINK_END,
    LINK_LABEL,
    LINK_START,
    PASSAGE,
    gap,
    link,
    unlinked,
)
from pipelines.wikitext.templates import Arguments, TemplateTable, template_name
from pipelines.wikitext.titles import LANGUAGE_EDITIONS, NAMESPACES, namespace_of

_PARAGRAPH_BREAK = "\n\n"
_INFOBOX = re.compile(
    r"infobox\b ?(.*)|(.*?) ?\binfobox"
    r"|(?:automatic )?((?:geo|taxo|chem|drug|(?:sub|infra)?species|virus|superhero)box)\b.*"
)
_HIDDEN_NAMESPACES = frozenset(["file", "image", "category"])
_OTHER_WIKIS = re.compile(
    "[wsqbnvmcd]|wikt(?:ionary)?|wiki(?:source|quote|books|news|species|voyage)"
    "|species|commons|meta|doi"
)
_NO_MARKUP = r"(?!\s)[^\[\]{}<>|:=&!\n\0-\x07]++(?<!\s)"
_SIMPLE_LINK = re.compile(rf"\[\[(?<!\[\[\[)(?!//)({_NO_MARKUP})(?:\|({_NO_MARKUP}))?\]\]")
# The tokenizer ends a bare address at a bracket, but not at a mark.
_LINK_IN_ADDRESS = re.compile(r"//[^ \n\[]{0,500}+\[\[")
# Between two spaces, so that no address or entity reaches into it.
_PASSAGE = re.compile(r" (\w[^\[\]{}<>|=:!\n]{40,})(?= )")
_PASSAGE_MARK = re.compile(PASSAGE)
_AS_WRITTEN = {
    tokens.HTMLEntityStart: "&",
    tokens.HTMLEntityNumeric: "#",
    tokens.HTMLEntityHex: "x",
    tokens.HTMLEntityEnd: ";",
    tokens.ExternalLinkSeparator: " ",
}
_BOUNDARIES = frozenset(
    [
        tokens.TemplateParamSeparator,
        tokens.TemplateParamEquals,
        tokens.TemplateClose,
        tokens.WikilinkSeparator,
        tokens.WikilinkClose,
        tokens.ArgumentClose,
    ]
)


class Infobox(NamedTuple):
    name: str
    arguments: Arguments
    in_lead: bool
    is_embedded: bool = False
    """It is a module of the last box before it that is not."""


class Renderer:
    """Turns one page's cut wikitext into marked text, and gathers its infoboxes on the way."""

    def __init__(self, table: TemplateTable) -> None:
        self.infoboxes: list[Infobox] = []
        self._table = table
        self._tokens: Iterator[Any] = iter(())
        self._passages: Iterator[str] = iter(())
        self._has_link_in_name = False
        self._in_lead = True

    def render(self, wikitext: str) -> str:
        """The tokenizer is slow, so it is spared the simple links and the plain passages."""
        if not _LINK_IN_ADDRESS.search(wikitext):
            pieces = _PASSAGE.split(_with_simple_links(wikitext))
            self._passages = iter(pieces[1::2])
            text = self._render(f" {PASSAGE}".join(pieces[::2]))
            if not self._has_link_in_name:
                return text
            self.infoboxes.clear()
        return self._render(wikitext)

    def _render(self, wikitext: str) -> str:
        self._in_lead = True
        # A context of 0, and quotes left as text: they are often unbalanced.
        self._tokens = iter((CTokenizer or Tokenizer)().tokenize(wikitext, 0, True))
        return self._read()[0]

    def _read(self) -> tuple[str, type | None]:
        """The text up to the next boundary of the enclosing template or link, and that boundary."""
        parts = []
        for token in self._tokens:
            kind = type(token)
            if kind is tokens.Text:
                text = token["text"]
                parts.append(self._with_passages(text) if PASSAGE in text else text)
            elif kind in _BOUNDARIES:
                return "".join(parts), kind
            elif kind is tokens.WikilinkOpen:
                parts.append(self._link())
            elif kind is tokens.TemplateOpen:
                parts.append(_apart_from(parts, self._template()))
            elif kind is tokens.ArgumentOpen:
                self._read_name()
                parts.append(gap("template argument"))
            else:
                parts.append(_AS_WRITTEN.get(kind, ""))
        return "".join(parts), None

    def _with_passages(self, text: str) -> str:
        return _PASSAGE_MARK.sub(lambda _: next(self._passages), text)

    def _read_name(self) -> tuple[str, type | None]:
        """The tokenizer allows no link here, and cannot see one that is already marked."""
        name, boundary = self._read()
        self._has_link_in_name |= LINK_START in name
        return name, boundary

    def _link(self) -> str:
        target, boundary = self._read_name()
        label = self._read()[0] if boundary is tokens.WikilinkSeparator else ""
        if ":" in target:
            return _prefixed_link(target.strip(), label)
        return (label or target) if GAP in target else link(target, label or target)

    def _template(self) -> str:
        written_name, boundary = self._read_name()
        name, first = template_name(written_name)
        arguments = {"1": first} if first else {}
        position = len(arguments)
        earlier_boxes = len(self.infoboxes)  # A box goes before those embedded in it.
        while boundary is tokens.TemplateParamSeparator:
            value, boundary = self._read()
            if boundary is tokens.TemplateParamEquals:
                key = value.strip()
                value, boundary = self._read()
            else:
                position += 1
                key = str(position)
            if value := value.strip():
                arguments[key] = value
        if name == END_OF_LEAD:
            self._in_lead = False
            return ""
        if name == "#invoke:":  # Its first argument is a module, and its second a function.
            name = template_name(first)[0] if _INFOBOX.fullmatch(first.lower()) else name
        if (text := self._table.render(name, arguments)) is not None:
            return text
        if infobox := _INFOBOX.fullmatch(name):
            modules = [box._replace(is_embedded=True) for box in self.infoboxes[earlier_boxes:]]
            box = Infobox(infobox[infobox.lastindex or 0], arguments, self._in_lead)
            self.infoboxes[earlier_boxes:] = [box, *modules]
            return _PARAGRAPH_BREAK
        # Written over several lines, it is a box or a chart, and no part of a sentence.
        return _PARAGRAPH_BREAK if "\n" in written_name else gap(name)


def _apart_from(before: list[str], text: str) -> str:
    """`2{{frac|1|2}}` is not 21/2. No other template may run its digits into a number."""
    if not (text[:1].isdecimal() and before and before[-1][-1:].isdecimal()):
        return text
    return f" {text}" if "/" in text else gap("joined digits")


def _with_simple_links(wikitext: str) -> str:
    pieces = _SIMPLE_LINK.split(wikitext)
    pieces[1::3] = [
        f"{LINK_START}{target}{LINK_LABEL}{label or target}{LINK_END}"
        for target, label in zip(pieces[1::3], pieces[2::3], strict=True)
    ]
    del pieces[2::3]
    return "".join(pieces)


def _prefixed_link(target: str, label: str) -> str:
    if namespace_of(target) in _HIDDEN_NAMESPACES:
        return ""
    is_shown = target.startswith(":")
    target = target.lstrip(":")
    prefix = namespace_of(target)
    if prefix in NAMESPACES:
        return unlinked(label or target)
    if _OTHER_WIKIS.fullmatch(prefix):
        return unlinked(label or target.partition(":")[2])
    if target.partition(":")[0] in LANGUAGE_EDITIONS:
        return unlinked(label or (target.partition(":")[2] if is_shown else ""))
    return link(target, label or target)
