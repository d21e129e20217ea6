"""One page's wikitext as prose, links and infoboxes."""

import re
from collections import Counter
from dataclasses import dataclass
from typing import Any

from pipelines.wikitext.cut import cut
from pipelines.wikitext.marks import BREAK, GAP, ITEM, NAMED_GAP, PRONUNCIATION, plain
from pipelines.wikitext.render import Infobox, Renderer
from pipelines.wikitext.templates import TemplateTable
from pipelines.wikitext.tidy import take_spans, tidy

MAX_REREAD_CHARACTERS = 20_000_000
"""The tokenizer reads to the end of the page again for each bracket that is never closed."""
_DEEPEST_BRACKETS = 60
_NOT_BRACKETS = bytes(set(range(256)) - set(b"[]{}"))

_WORD = re.compile(r"[^\W_]")
_SENTENCE_END = re.compile(r"[.!?…][\"'”’)\]]*$")
_TABLE_ROW = re.compile(r"\s*[|!]| .*\S {3,}\S")
_BOLD = re.compile(r"'''(.{1,200}?)'''")
_ITEM_BOUNDARY = re.compile(f"[\n{BREAK}{ITEM}]+")
_BRACKETED = re.compile(rf"\((?:[^()]++|\([^()]*+\))*+\)|''' ?(?:{PRONUNCIATION} ?)+")
_HATNOTE = re.compile(f"{ITEM}? ?''(?:For |This (?:article|page) |See |Main article|Not to be )")
_CITED_ADDRESS = re.compile(r"(?<![\w:] )\b(?:https?|ftp)://[^\s)]+")


class TangledMarkup(Exception):
    """Tokenising the page would take too long."""


@dataclass(frozen=True)
class Prose:
    text: str
    links: list[dict[str, Any]]
    gaps: list[int]
    subject_names: list[str]
    infoboxes: list[dict[str, Any]]
    unknown: Counter[str]
    """What caused the gaps."""
    fragments: int
    """The list items, labels and stray table rows that were left out, as they are no sentences."""


def read_prose(wikitext: str, table: TemplateTable) -> Prose:
    remaining = cut(wikitext)
    _require_untangled(remaining)
    renderer = Renderer(table)
    blocks = _blocks(renderer.render(remaining))
    kept = [(block, line) for block in blocks if (line := _as_paragraph(block))]
    gapped = (block for block, _ in kept if GAP in block)
    lead = next((block for block, _ in kept if not block.startswith(ITEM)), "")
    names = list(dict.fromkeys(filter(None, map(_bold_name, _BOLD.findall(lead)))))
    main = _main_boxes(renderer.infoboxes, names)
    return Prose(
        *take_spans("\n".join(line for _, line in kept)),
        subject_names=names,
        infoboxes=[_infobox(box, at < main) for at, box in enumerate(renderer.infoboxes)],
        unknown=Counter(cause for block in gapped for cause in NAMED_GAP.findall(block)),
        fragments=len(blocks) - len(kept),
    )


def _require_untangled(text: str) -> None:
    brackets = text.encode().translate(None, _NOT_BRACKETS)
    for _ in range(_DEEPEST_BRACKETS):
        brackets = brackets.replace(b"[]", b"").replace(b"{}", b"")
        if not brackets:
            return
    unclosed = brackets.count(b"[") + brackets.count(b"{")
    if unclosed * len(text) > MAX_REREAD_CHARACTERS:
        raise TangledMarkup(f"tangled markup: {unclosed:,} brackets are never closed")


def _blocks(rendered: str) -> list[str]:
    """Paragraphs, whose lines are joined, and list items."""
    blocks: list[list[str]] = []
    is_open = False
    for line in rendered.split("\n"):
        if not line or not _WORD.search(NAMED_GAP.sub("", line) if GAP in line else line):
            # An unknown template with a line to itself is a banner or a box, and no words are
            # lost. But an indented formula belongs to the sentence that leads up to it.
            if GAP in line and line.startswith(ITEM) and blocks and _is_unfinished(blocks[-1][-1]):
                blocks[-1].append(line)
            is_open = False
            continue
        is_text = not line.startswith(ITEM) and not _is_table_row(line)
        if is_open and is_text:
            blocks[-1].append(line)
        else:
            blocks.append([line])
        is_open = is_text
    return [_without_pronunciations(" ".join(lines)) for lines in blocks]


def _is_table_row(line: str) -> bool:
    return bool(_TABLE_ROW.match(line)) or ("|" in line and line.find("|") == line.find("||"))


def _without_pronunciations(block: str) -> str:
    if PRONUNCIATION not in block:
        return block
    return _BRACKETED.sub(lambda aside: aside[0].replace(PRONUNCIATION, ""), block)


def _is_unfinished(line: str) -> bool:
    return not line.startswith(ITEM) and not _SENTENCE_END.search(line.rstrip())


def _as_paragraph(block: str) -> str | None:
    """The tidied block, unless it is a fragment."""
    if _is_table_row(block) or _HATNOTE.match(block):
        return None
    is_item = block.startswith(ITEM)
    if is_item and "." not in block and "!" not in block and "?" not in block:
        return None  # Most list items are fragments, and need no tidying to show it.
    line = tidy(_CITED_ADDRESS.sub("", block) if "://" in block else block)
    if len(line) > 500 and not is_item:
        return line
    words = plain(line).strip()
    if is_item:
        is_aside = block.lstrip(ITEM + " ").startswith("''") and block.rstrip(". ").endswith("''")
        is_sentence = words.count(" ") >= 4 and _SENTENCE_END.search(words)
        return line if is_sentence and not is_aside else None
    is_label = words.count(" ") < 2 or _BOLD.fullmatch(block.strip(": "))
    return line if _WORD.search(words) and (not is_label or _SENTENCE_END.search(words)) else None


def _bold_name(bold: str) -> str:
    return plain(tidy(bold)).strip("' ,")


def _main_boxes(boxes: list[Infobox], subject_names: list[str]) -> int:
    """How many describe the subject: the first and its modules. A later one is about a spouse or
    a soundtrack, and so is a first one under a heading, unless it has the subject's name."""
    if not boxes or not (boxes[0].in_lead or boxes[0].arguments.get("name") in subject_names):
        return 0
    return next((at for at, box in enumerate(boxes) if at and not box.is_embedded), len(boxes))


def _infobox(box: Infobox, is_main: bool) -> dict[str, Any]:
    fields = []
    for key, value in box.arguments.items():
        # An item that lost words would be a wrong value.
        items = (tidy(item) for item in _ITEM_BOUNDARY.split(value) if GAP not in item)
        text, links, _ = take_spans("\n".join(filter(None, items)))
        if text and not key.isdecimal():
            fields.append({"name": plain(key), "text": text, "links": links})
    return {"name": box.name, "fields": fields, "is_main": is_main}
