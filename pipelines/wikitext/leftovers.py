"""Finding markup and empty brackets that survived into plain text."""

import re

_LEFTOVER = re.compile(
    r"\[\[|\]\]|\{\{|\}\}|\{\||\|\}|\|\||''|==|__[A-Z]+__"
    r"|</?[A-Za-z][^<>]*>|<!--|-->|&#?\w+;|\[https?:"
    r"|\b(?:File|Image|Category):\S|\b(?:thumb|\d+px)\||\|\s*\w+\s*=|\b(?:style|class|colspan)=\""
    r"|(?<!\w)\(\s*\)|\[\s*\]|\(\s*[,;]|[,;]\s*\)"
)


def has_leftovers(sentence: str) -> bool:
    return _LEFTOVER.search(sentence) is not None
