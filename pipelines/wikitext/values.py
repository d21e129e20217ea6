"""Cutting an infobox field into its values. What cannot be read with confidence gives none."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import Any, NamedTuple

from modeling.english.literals import MONTHS, find_dates
from pipelines.wikitext import keys

_LONGEST_VALUE = 80
_LONGEST_LINE = 1000
_MOST_LINES = 200
_LINKED = "\x01"
"""In an outline, each character of a link, so that no rule cuts into one."""

_ASIDE = re.compile(r" ?(?:\((?:[^()]|\([^()]*\))*\)|\[[^\[\]]*\])")
_PERIOD = re.compile(
    r"(?:m\. ?|married |from |since )?(\d{4})(?:(?: ?[-–—] ?| to )(\d{4}|\d\d|(?i:present)|))?\b"
)
_TRAILING_YEARS = re.compile(r",? (\d{4} ?[-–—] ?(?:\d{4}|\d\d|(?i:present))?)$")
_DOUBT = re.compile(
    r"\?|\b(?:former\w*|ex|previous\w*|original\w*|until|before|pre|disputed|possibl\w+|probabl\w+"
    r"|alleged\w*|claim\w*|planned|proposed|expected|scheduled|nominat\w+|nominee|divorced|div"
    r"|deceased|defunct|honorary|uncertain|presumed|baptised|baptized|rumou?red|not|or)\b",
    re.IGNORECASE,
)
_CONTINUES = re.compile(r"(?:\b(?:of|the|for|from|in|at|to|by|and|de)|[&–-])$")
_CONTINUATION = re.compile(r"[(\[]|(?:of|for|from|in|at|to|by|on) ")
_SEPARATOR = re.compile(
    rf",? (?:and|&) (?={_LINKED}+$)|, and |[;•·]|,(?!\d)|(?<={_LINKED}) ?/ ?(?={_LINKED})"
)
_NO_ITEM = re.compile(
    r"(?:Inc|Ltd|LLC|LLP|L\.P|Co|Corp|plc|S\.A|[JS]n?r|[IVX]+|[A-Z]{2,3}|D\.C|U\.S)\.?(?: .*)?|\d.*"
    r"|(?:Duke|Earl|Count|Countess|Duchess|Prince|Princess|King|Queen|Baron|Lord|the) .*"
)
_NO_VALUE = re.compile(
    r"yes|no|y|n|n/?a|none|nil|unknown|true|false|tb[adc]|various|several|many|multiple|numerous"
    r"|others?|vacant|incumbent|present|current|auto|default|retired|free agent|unattached|varies"
    r"|N/A|trigger|list|more|etc\.?|abolished|defunct|capital|created|inaugural|totals?|traditional|\d+(?:st|nd|rd|th)|himself|herself|[\W_]*"
    r"|(?:see|list of|and|or|as|with|including|from|since|until|by|for|to|on|at|in|of|also|not|no"
    r"|then|later"
    r"|none|unknown|various|many|other|new (?:office|position|title|creation|constituency)),? .*"
    r"|.*\b(?:(?:full|complete) list|see (?:below|above|text|article|list|also)|others|et al|etc"
    r"|abolished|(?:position|office|post|title|district|constituency) (?:created|established))\b.*"
    r"|.*(?:://|www\.|\.(?:jpe?g|png|svg|gif|ogg|com|org)\b|\dpx|[=|{}<>\[\]*#†→]|\.\.\.|…).*"
)
NUMERAL = re.compile(r"[-−+]?[\d.,]+(?: ?[-–] ?[\d.,]+)?")
_YEAR = re.compile(
    r"(?:(?:c\.|ca\.|circa) ?)?(?:\d{3,4}(?:s| ?[-–] ?\d{2,4})?|(?:AD )?\d{1,4}(?= ?(?:BC|AD|CE))"
    r"|\d\d?(?:st|nd|rd|th) century)(?: ?(?:BCE?|AD|CE))?(?=$|[,;] ?[^\d ]| (?:in|as|by|at) )"
)
_PART = re.compile(r" (?:as|[-–—]) ")
_NAME = re.compile(
    r"[A-ZÀ-Þ][^\s\d,]*(?: (?:[A-ZÀ-Þ][^\s\d,]*|of|the|de|van|von|la|&))*(?:, [JS]r\.)?"
)
_POST = re.compile(
    r"\b(?:Chief|President|Chair\w*|Director|Officer|Manager|Founder|Editor|C[A-Z]O)\b"
)
_MEASURE = re.compile(r"\D{0,4}[\d.,]+(?: [a-z²³/]+){1,2}")
# A credit, a sentence, or a name after its years.
_REMARK = re.compile(r"^\w+(?:ed|en) by |(?: [a-z]+){3}\.$|^\d{4} ?[-–] ?\d{2,4} [A-Z\x01]|█")
# A raised digit after a name, or any number but ten, is the mark of a footnote.
_FOOTNOTED = re.compile(r"\d(?<!\b10)(?<![×x]10)[¹²³⁴-⁹]$|^\D*[¹²³⁴-⁹]$|,\d{3}[¹²³⁴-⁹]")
_COUNT = re.compile(r"(?:[~≈<>]|c\. ?|[A-Za-z.]+ )?\d")
_MONTH = re.compile("|".join(MONTHS))


class Value(NamedTuple):
    text: str
    target: str | None = None
    """The title that it links to."""
    start: str | None = None
    end: str | None = None
    time: str | None = None
    role: str | None = None


class _Span(NamedTuple):
    """A stretch of a field: as shown, in outline, and the target of the link at each offset."""

    text: str
    outline: str
    links: Mapping[int, tuple[int, str]]

    def cut(self, start: int, end: int) -> "_Span":
        shown = self.text[start:end]
        start += len(shown) - len(shown.lstrip(" ,;·•"))
        end = max(start, end - len(shown) + len(shown.rstrip(" ,;·•")))
        links = {at - start: link for at, link in self.links.items() if start <= at < end}
        return _Span(self.text[start:end], self.outline[start:end], links)

    def joined(self, joint: str, other: "_Span") -> "_Span":
        offset = len(self.text + joint)
        links = {**self.links, **{at + offset: link for at, link in other.links.items()}}
        return _Span(self.text + joint + other.text, self.outline + joint + other.outline, links)


def field_values(field: Mapping[str, Any], predicate: str) -> Iterator[Value]:
    is_place = keys.has_kind(predicate, "places")
    for place, item in enumerate(_items(field, is_place)):
        if keys.has_kind(predicate, "dates"):
            # Later lines date a reissue or a refounding, and do not say so in a way we can read.
            yield from () if place else _date(item)
        elif is_place:
            # A later line continues the address, or names a second place.
            if not place or (0 in item.links and predicate in ("residence", "origin")):
                yield from _value(item, predicate)
        else:
            for piece in _pieces(item, predicate):
                yield from _value(piece, predicate)


def read_period(text: str) -> tuple[str | None, str | None] | None:
    """`1990–95` is 1990 and 1995. A single year is both, and `1990–` has no end."""
    if not (found := _PERIOD.fullmatch(text.strip()) or _PERIOD.fullmatch(text.strip(" -–—"))):
        return None
    start, end = found[1], found[2] or ""
    if len(end) == 2:
        end = str(int(start[:2]) + (end < start[2:])) + end
    is_open = not end.isdecimal() and not text.strip().isdecimal()
    return start, None if is_open else end or start


def _items(field: Mapping[str, Any], is_place: bool) -> list[_Span]:
    """Its lines, joined where one runs on. What stands under a label is not the field's own."""
    items: list[_Span] = []
    runs_on = ""
    for line in islice(_lines(field), _MOST_LINES):
        bare = _ASIDE.sub("", line.outline)
        if len(line.text) > _LONGEST_LINE or bare.endswith(":"):
            break
        if items and (runs_on or _CONTINUATION.match(line.outline)):
            items[-1] = items[-1].joined(runs_on or " ", line.cut(0, len(line.text)))
        else:
            items.append(line.cut(0, len(line.text)))
        is_open = line.outline.count("(") > line.outline.count(")") or _CONTINUES.search(bare)
        runs_on = ", " if is_place and bare.endswith(",") else " " if is_open else ""
    return items


def _lines(field: Mapping[str, Any]) -> Iterator[_Span]:
    links: Sequence[Mapping[str, Any]] = field["links"]
    starts = [link["start"] for link in links]
    for line in re.finditer(r".+", field["text"]):
        own = links[bisect_left(starts, line.start()) : bisect_left(starts, line.end())]
        outline, spans = list(line[0]), {}
        for link in own:
            start, length = link["start"] - line.start(), link["end"] - link["start"]
            outline[start : start + length] = _LINKED * length
            spans[start] = (length, link["target"])
        yield _Span(line[0], "".join(outline), spans)


def _date(item: _Span) -> Iterator[Value]:
    text = _ASIDE.sub("", item.text).strip()
    if _DOUBT.search(item.text):
        return
    start, end, _ = next(find_dates(text), (-1, 0, None))
    # `1 May 1931 – 3 June 1932` is no one date.
    if start == 0 and not re.match(r" ?(?:[-–—/]|to\b|and\b|&|BC)", text[end:]):
        yield Value(text[:end])
    elif (year := _YEAR.match(text)) and not _MONTH.search(text):
        yield Value(year[0])


def _pieces(item: _Span, predicate: str) -> list[_Span]:
    """A comma parts the values of a list, but not `Fern Works, Inc.` or `11, Mill Lane`."""
    outline = _ASIDE.sub(lambda aside: "_" * len(aside[0]), item.outline)
    cuts = [found.span() for found in _SEPARATOR.finditer(outline)]
    if not cuts or not keys.is_list(predicate) or any(find_dates(item.text)):
        return [item]
    edges = [0, *(edge for span in cuts for edge in span), len(outline)]
    pieces: list[_Span] = []
    for start, end in zip(edges[::2], edges[1::2], strict=True):
        piece = item.cut(start, end)
        if pieces and _NO_ITEM.fullmatch(_ASIDE.sub("", piece.outline)):
            pieces[-1] = pieces[-1].joined(", ", piece)
        else:
            pieces.append(piece)
    # Long pieces are the clauses of a sentence.
    is_prose = any(_ASIDE.sub("", piece.outline).count(" ") > 4 for piece in pieces)
    return [item] if is_prose else pieces


def _value(piece: _Span, predicate: str) -> Iterator[Value]:
    asides = [
        piece.text[a.start() : a.end()].strip(" ()[]") for a in _ASIDE.finditer(piece.outline)
    ]
    for aside in reversed(list(_ASIDE.finditer(piece.outline))):
        # Brackets that a name or a number goes on after are part of it.
        if re.match(r" ?[\w\x01×±]", piece.outline[aside.end() :]):
            return
        rest = piece.cut(aside.end(), len(piece.text))
        piece = piece.cut(0, aside.start())
        piece = piece.joined(", ", rest) if rest.text.strip(".") else piece
    if (years := _TRAILING_YEARS.search(piece.outline)) and piece.outline[0] == _LINKED:
        asides, piece = [years[1], *asides], piece.cut(0, years.start())
    if any(map(_DOUBT.search, [*asides, re.sub(r"\bor\b", "", piece.outline)])):
        return
    role = None
    if is_cast := keys.has_kind(predicate, "cast"):
        if part := _PART.search(piece.outline):
            piece, role = piece.cut(0, part.start()), piece.text[part.end() :]
        is_post = _POST.search(piece.text if predicate == "key people" else piece.outline)
        if is_post or "," in piece.outline.replace(", Jr", ""):
            return
    piece = _unwrapped(piece)
    length, target = piece.links.get(0, (0, None))
    if target and re.match(r"Lists? of|.* (?:discography|filmography|bibliography)$", target):
        return
    is_named = length == len(piece.text) or (
        keys.has_kind(predicate, "places") and piece.text[length:].startswith(",")
    )
    is_plain = is_named or _NAME.fullmatch(piece.text) or _MEASURE.fullmatch(piece.text)
    # One capitalised word is a name in a field of people, and may be anything in another.
    is_word = not is_named and " " not in piece.text
    if (is_cast and not is_plain) or (not keys.is_known(predicate) and (is_word or not is_plain)):
        return
    if _is_value(piece, predicate) and (when := _when(asides, piece.text, predicate)) is not None:
        yield Value(piece.text, target if is_named else None, **when, role=role)


def _unwrapped(piece: _Span) -> _Span:
    """Without its quotation marks, or the article before a link."""
    if re.fullmatch(r'["“][^"“”]+["”]', piece.text):
        return piece.cut(1, len(piece.text) - 1)
    if found := re.fullmatch(rf"(?:the |and |& )({_LINKED}+)|({_LINKED}+)\.", piece.outline):
        return piece.cut(*found.span(found.lastindex or 0))
    return piece


def _is_value(piece: _Span, predicate: str) -> bool:
    text, outline = piece.text, piece.outline
    if len(text) > _LONGEST_VALUE or _NO_VALUE.fullmatch(
        text.lower() if outline.strip(_LINKED) else text
    ):
        return False
    if re.search(r": |:$|[()]", outline) or text.count('"') % 2 or _CONTINUES.search(outline):
        return False
    if _REMARK.search(outline) or (predicate.startswith("number ") and not _COUNT.match(text)):
        return False
    if _FOOTNOTED.search(text):
        return False
    if NUMERAL.fullmatch(text):
        return any(keys.has_kind(predicate, kind) for kind in ("numbers", "measures", "periods"))
    if re.search(r"[^\W\d].*\d ?%|\x01.*%|^\d+:\d$", outline):
        return False  # A share or a ratio, of we do not know what.
    if outline.count(", ") > 1 and not keys.has_kind(predicate, "places"):
        return False  # A list that could not be cut, or a sentence.
    # Two linked names with nothing between them are two values that we cannot tell from one.
    names = sum(text[at].isupper() for at in piece.links)
    run_together = names > 1 and not outline.strip(_LINKED + " ")
    return len(text) > 1 and bool(re.search(r"[A-Za-z\d]", text)) and not run_together


def _when(asides: list[str], text: str, predicate: str) -> dict[str, str | None] | None:
    """None where the asides date it in a way that we cannot read: it may be over."""
    for aside in asides:
        if text[:1].isdecimal() or not text[:1].isalpha():
            if years := re.findall(r"\b(?:1[5-9]|20)\d\d\b(?! ?[a-z²]{1,2}\b)", aside):
                return {} if years[1:] and "×" in text else {"time": years[0]}
        elif period := read_period(aside):
            if aside.isdecimal():
                return {"time": aside}
            # After a relative's name they may be the years of a life.
            is_life = predicate in ("children", "parents", "father", "mother", "relatives")
            return {} if is_life else {"start": period[0], "end": period[1]}
        elif re.search(r"\d{4} ?[-–—]|[-–—] ?(?:\w+ ){0,2}\d{4}", aside):
            return None
    return {}
