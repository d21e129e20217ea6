"""Marks that travel inside text while it is rendered. XML forbids these characters in a dump."""

import re

LINK_START, LINK_LABEL, LINK_END = "\x01", "\x02", "\x03"
GAP, GAP_END = "\x04", "\x05"
ITEM = "\x06"
"""Starts a list item or an indented line."""
BREAK = "\x07"
"""A space in prose, and the next item in an infobox."""
PASSAGE = "\x08"
"""Stands in for plain words while the tokenizer runs."""

PRONUNCIATION = f"{GAP}pronunciation{GAP_END}"
"""An aside where it stands in brackets, and a gap anywhere else."""

END_OF_LEAD = "end of the lead section"
"""The name of a template that stands where the first heading was."""

LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
RAISED = str.maketrans("0123456789-−+", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻⁺")

LINK = re.compile(f"{LINK_START}([^\x01-\x03\n]*){LINK_LABEL}([^\x01-\x03\n]*){LINK_END}([a-z]*)")
"""Its target, its label, and the letters after it, which belong to it: `[[day]]s`."""
NAMED_GAP = re.compile(f"{GAP}([^\x04\x05]*){GAP_END}")
_MARK = re.compile("[\x01-\x07]")


def link(target: str, label: str) -> str:
    """Spaces at the edges of the label go outside the link, where they can be tidied."""
    label = unlinked(label).replace(BREAK, " ").replace(ITEM, " ")
    before, after = " " * label.startswith(" "), " " * label.endswith(" ")
    return f"{before}{LINK_START}{plain(target)}{LINK_LABEL}{label.strip()}{LINK_END}{after}"


def gap(cause: str) -> str:
    """Stands for words that could not be rendered."""
    return f"{GAP}{plain(cause)}{GAP_END}"


def unlinked(text: str) -> str:
    text = text.replace("\n", " ")
    if LINK_START not in text:
        return text
    pieces = LINK.split(text)
    del pieces[1::4]  # The targets.
    return "".join(pieces)


def plain(text: str) -> str:
    if text.isprintable():
        return text
    text = unlinked(text)
    return text if text.isprintable() else _MARK.sub("", NAMED_GAP.sub("", text))
