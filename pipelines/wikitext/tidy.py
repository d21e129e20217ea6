"""From marked text to plain text with spans, closing the holes that removed markup leaves."""

import html
import re
from functools import partial
from itertools import accumulate
from typing import Any, NamedTuple

from pipelines.wikitext.marks import BREAK, GAP, ITEM, LINK, NAMED_GAP
from pipelines.wikitext.titles import normal_title

_HALF_LINK = re.compile(r"\[\[(?:[^\[\]|]{1,100}\|)?|\]\]")
_QUOTES = re.compile(r"''+")
_ENTITY = re.compile(r"&#?\w+;")  # Not `&copy=1`, which html.unescape would take for one.
_INVISIBLE = "\u00ad\u200b\u200e\u200f\ufeff"
_ASCII_SPACES = f"{BREAK}{ITEM}\t\n\f\r"
_OTHER_SPACES = "".join(filter(str.isspace, map(chr, range(0x80, 0x3001))))
_BLANK = f"[ {GAP}]"
_LABEL = r"(?:[A-Za-z]+ ){0,2}[A-Za-z]+:|(?:also |locally )?[Pp]ronounced"
_HOLES = [
    (re.compile(hole), filling)
    for hole, filling in [
        (rf"(?<=[(;,]) ?(?:{_LABEL})(?:{_BLANK}|or\b)*+(?=[;,)])", ""),  # (French: ; born
        (rf"\((?:{_BLANK}|[,;:]|or(?= [,;)]))++", "("),  # (; born
        (rf"(?<![ {GAP},;:])(?:{_BLANK}|[,;:])++\)", ")"),  # 1815; )
        (rf" ?(?:\((?<!\w\()\)|\[{_BLANK}*+\])", ""),  # Ada () wrote
        (rf"[,;](?:{_BLANK}*+[,;])*{_BLANK}*+([,;]|\.(?![.\d]))", r"\1"),  # Ada, , wrote
        (rf"(?<![ .]) {_BLANK}*+([,;]|\.(?![\w.]| \.))", r"\1"),  # Ada wrote .
        (rf"^(?:{_BLANK}|[,;:]|\.(?= |$))++", ""),  # : Ada
        (rf" {_BLANK}+(?<= )", " "),
    ]
]
# Most paragraphs have no hole, which one quick search shows.
_MAY_HAVE_HOLE = re.compile(
    r"[,;.:)\]](?<![a-ce-z\x03].)(?:(?<=[ ,;:(\[].)|(?<=^.)|(?<=ronounced.))"
)
_GAPS = re.compile(f"{GAP}(?: ?{GAP})+")
_GAP_AT_EDGE = re.compile(f"^{GAP}{_BLANK}+|(?<!{_BLANK}){_BLANK}+{GAP}$")
_STRAY_MARKS = "\x01\x02\x03\x05\x06\x07"


class Spanned(NamedTuple):
    text: str
    links: list[dict[str, Any]]
    gaps: list[int]


def tidy(line: str) -> str:
    """One line, still with its links and gaps marked."""
    if line.isalnum():
        return line
    if GAP in line:
        line = NAMED_GAP.sub(GAP, line)
    if "''" in line:
        line = _without_emphasis(line)
    if "[" in line or "]" in line:  # Perhaps half of a mistyped link.
        line = _HALF_LINK.sub("", line)
    if "&" in line:
        line = _ENTITY.sub(lambda entity: html.unescape(entity[0]), line)
    line = _single_spaced(line)
    if GAP in line:
        line = _GAPS.sub(GAP, line)
    if GAP in line or ("(" in line and "( " in line) or _MAY_HAVE_HOLE.search(line):
        for hole, filling in _HOLES:
            line = hole.sub(partial(_fill_hole, filling), line)
    return _GAP_AT_EDGE.sub(GAP, line).strip() if GAP in line else line.strip()


def _single_spaced(line: str) -> str:
    """Looking for one character is far quicker than splitting into words, or than a pattern."""
    for character in _ASCII_SPACES:
        if character in line:
            line = line.replace(character, " ")
    if not line.isascii():
        for character in _OTHER_SPACES + _INVISIBLE:
            if character in line:
                line = line.replace(character, "" if character in _INVISIBLE else " ")
    while "  " in line:
        line = line.replace("  ", " ")
    return line.strip()


def _fill_hole(filling: str, hole: re.Match[str]) -> str:
    return hole.expand(filling) if GAP not in hole[0] else GAP + hole.expand(filling)


def _without_emphasis(line: str) -> str:
    """As MediaWiki reads `''Titanic'''s`: with bold and italics both open, a quote is a quote."""
    if "'''" not in line:
        return line.replace("''", "")
    runs = [len(run) for run in _QUOTES.findall(line)]
    italics, bold = sum(run not in (3, 4) for run in runs), sum(run > 2 for run in runs)
    if italics % 2 and bold % 2:
        line = re.sub(r"(?<=[^ '])'''(?=s\b)|(?<=\b\w)'''(?=\w)", "&#39;", line)
    return _QUOTES.sub("", line)


def take_spans(marked: str) -> Spanned:
    """Tidy lines, joined by newlines, as text with the offsets of its links and gaps."""
    if marked.isprintable():
        return Spanned(marked, [], [])
    pieces = LINK.split(marked)
    targets = pieces[1::4]
    del pieces[1::4]  # This leaves text, label, ending, text and so on.
    gaps = _take_gaps(pieces, targets) if GAP in marked else []
    text = "".join(pieces)
    ends = list(accumulate(map(len, pieces)))
    links = []
    for target, start, end in zip(targets, ends[::3], ends[2::3], strict=False):
        if (shown := (label := text[start:end]).strip()) and (target := normal_title(target)):
            start += label.index(shown)
            links.append({"start": start, "end": start + len(shown), "target": target})
    # A link that a template cut in two leaves marks behind. Spaces keep the offsets true.
    for mark in _STRAY_MARKS:
        text = text.replace(mark, " ")
    return Spanned(text, links, gaps)


def _take_gaps(pieces: list[str], targets: list[str]) -> list[int]:
    """Remove the gaps. A label that had any is no link, and counts as one gap at its start."""
    gaps: list[int] = []
    length = 0
    for at, piece in enumerate(pieces):
        if GAP in piece:
            *before_gaps, _ = piece.split(GAP)
            if at % 3:
                before_gaps, targets[at // 3] = [""], ""
            gaps += (length + offset for offset in accumulate(map(len, before_gaps)))
            pieces[at] = piece.replace(GAP, "")
        length += len(pieces[at])
    return gaps
