"""Cutting out all that is not prose. It is half of a page, so this comes before tokenising."""

import re
from operator import itemgetter

from mwparserfromhell.definitions import URI_SCHEMES

from pipelines.wikitext.marks import BREAK, END_OF_LEAD, ITEM, RAISED, gap

_DROPPED = (
    "ref|references|gallery|imagemap|timeline|table|includeonly|mapframe|maplink|graph|inputbox"
    "|categorytree|templatestyles|templatedata|indicator|style|script|caption|figure"
)
_LOST = "math|chem|ce|hiero|score|source|syntaxhighlight|pre"
# An element's body stops at the next tag of its own name, which keeps the search linear.
_ELEMENT = re.compile(
    rf"<(?:!--.*?(?:-->|\Z)|(nowiki|{_DROPPED}|{_LOST})\b[^<>]*+"
    r"(?:(?<=/)>|>((?:[^<]++|<(?!/?\1\b))*+)</\1\s*>))",
    re.DOTALL | re.IGNORECASE,
)
_DROPPED_NAMES = frozenset(_DROPPED.split("|"))
_NESTING = 5
_UNCLOSED = re.compile(r"<ref\b[^<>]*+>[^\n]*|<gallery\b.*?(?=\n\n|\Z)", re.DOTALL | re.IGNORECASE)
_SIMPLE_FORMULA = re.compile(r"[\w .,+=()/-]{1,20}(?<!_)")

_APPENDIX = re.compile(
    r"(?:see also|references?|(?:foot|end)?notes?|(?:notes|sources|references) (?:and|&) \w+"
    r"|external (?:links?|sources?)|further reading|(?:select(?:ed)? )?bibliography|sources?"
    r"|citations|works cited|literature|(?:image |photo )?gallery)",
    re.IGNORECASE,
)
_HEADING = re.compile(r"\n(=[^\n]*)")
_TABLE_EDGE = re.compile(r"\{(?<!\{\{)(\|)|\n[ \t]*+\|\}(?!\}(?!\}))")
_END_OF_ROWS = re.compile(r"\n\n(?!\n| *+[|!{])|\Z")

_BLOCK_TAGS = "p|div|center|blockquote|poem|ul|ol|dl|hr|h[1-6]|tr|td|th|table"
_INLINE_TAGS = (
    "a|abbr|b|bdi|bdo|big|cite|code|data|del|dfn|em|font|i|ins|kbd|mark|q|r[bpt]|ruby|s|samp|small"
    "|span|strike|strong|su[bp]|time|tt|u|var|wbr|noinclude|onlyinclude|section|nowiki|left|right"
    "|top|bottom"
)
_TAG = re.compile(
    rf"</?(?:(br)|(li|dd|dt)|({_BLOCK_TAGS})|{_INLINE_TAGS}|{_DROPPED}|{_LOST})"
    r"(?:[\s/\\.][^<>]*+)?>",
    re.IGNORECASE,
)
_SUPERSCRIPT = re.compile(
    r"<sup>(?:((?:[-−–+]|&minus;)?\d{1,4})|\[[^<]{0,80}\])</sup>", re.IGNORECASE
)
# Without its tags it would run into the number before it: `10<sup>2.5</sup>`.
_OTHER_INDEX = re.compile(r"<(?<=\d<)(su[bp])>[-−–+]?\d[^<]{0,40}</\1>", re.IGNORECASE)
_EXTERNAL_LINK = re.compile(
    r"\[(?:https?:|ftp:)?//[^\s\[\]]++ *+((?:[^\[\]\n]++|\[\[[^\[\]\n]*+\]\]|\[[^\[\]\n]*+\])*+)\]",
    re.IGNORECASE,
)
# The tokenizer reads `[[//a` both as an address and as a link, which doubles at each nesting.
_BARE_SCHEMES = "|".join(scheme for scheme, slashes in URI_SCHEMES.items() if not slashes)
_MISTYPED_ADDRESS = re.compile(
    rf"\[(?<!\[\[)\[*+(?=(?:\w{{1,20}}:)?//|(?i:{_BARE_SCHEMES}):)(?!\w+: )"
)
_LINE_MARKUP = re.compile(r"\n(?:[*#:;]++|(-{4,}))")
_SWITCH = re.compile(r"__[A-Z]{3,}__")


def cut(wikitext: str) -> str:
    """What remains is text, templates, links, quotes and character entities."""
    text = "\n" + wikitext
    for _ in range(_NESTING):
        text, found = _ELEMENT.subn(_replace_element, text)
        if not found or "<" not in text:
            break
    text = _UNCLOSED.sub(gap("unclosed tag"), text)
    lead, *sections = map(_without_tables, _prose_sections(text))
    text = "\n\n".join([lead, "{{" + END_OF_LEAD + "}}", *sections])
    text = _LINE_MARKUP.sub(lambda markup: "\n\n" if markup[1] else "\n" + ITEM, text)
    text = _EXTERNAL_LINK.sub(itemgetter(1), _SWITCH.sub("", text))
    text = _SUPERSCRIPT.sub(_raise, text)
    text = _OTHER_INDEX.sub(gap("index"), text)
    return _MISTYPED_ADDRESS.sub("", _TAG.sub(_replace_tag, text)).replace("<", "&lt;")


def _replace_element(element: re.Match[str]) -> str:
    name, body = (element[1] or "ref").lower(), element[2] or ""
    if name in _DROPPED_NAMES:
        # A footnote may be all that stands between two sentences.
        start, end = element.span()
        text = element.string
        return " " if text[start - 1] in '.!?">' and text[end : end + 1].isupper() else ""
    if name == "nowiki" or (_SIMPLE_FORMULA.fullmatch(body) and name != "hiero"):
        return re.sub(r"[\[\]{}<>|'=*:_]|(?<!&)#", lambda char: f"&#{ord(char[0])};", body)
    return gap(f"{name} tag")


def _raise(superscript: re.Match[str]) -> str:
    return (superscript[1] or "").replace("&minus;", "-").replace("–", "-").translate(RAISED)


def _replace_tag(tag: re.Match[str]) -> str:
    return BREAK if tag[1] else "\n" + ITEM if tag[2] else "\n\n" if tag[3] else ""


def _prose_sections(text: str) -> list[str]:
    """The lead and each section's body, without reference lists and other appendices."""
    lead, *rest = _HEADING.split(text)
    sections = [lead]
    appendix_level = 0
    for heading, body in zip(rest[::2], rest[1::2], strict=True):
        level = len(heading) - len(heading.lstrip("="))
        if not appendix_level or level <= appendix_level:
            appendix_level = level if _APPENDIX.fullmatch(heading.strip("=' \t")) else 0
        if not appendix_level:
            sections.append(body)
    return sections


def _without_tables(section: str) -> str:
    if "{|" not in section:
        return section
    kept, depth, position = [], 0, 0
    for edge in _TABLE_EDGE.finditer(section):
        if edge[1]:
            if not depth:
                kept.append(section[position : edge.start()])
            depth += 1
        elif depth:
            depth -= 1
        else:
            continue
        position = edge.end()
    # A template may close a table. Its rows then end where text resumes.
    if depth and (end := _END_OF_ROWS.search(section, position)):
        position = end.start()
    return "\n\n".join([*kept, section[position:]])
