"""Names as web pages and library catalogues write them, and as a sentence needs them."""

import re

from modeling.english import nouns
from modeling.english.words import is_adjective
from modeling.kg import classes
from modeling.kg.readers.conventions.schema_values import as_common, as_spoken

_BANNER = re.compile(r"^(?:CANCELL?ED|SOLD OUT|POSTPONED|RESCHEDULED)\W+(?=\w)")
_CATALOGUED = re.compile(r" \[[a-z ]+\](?= [/:]|$).*| / .* by .*\.$")
"""A catalogue puts the medium and the makers after a title."""
_FIELD = re.compile(r"[a-z]{3,}(?:logy|ics|[st]ion|ment|edy|graphy|nomy)")


def as_name(label: str, kinds: list[str], has_status: bool) -> str:
    """`has_status` says that the facts tell whether an event goes ahead."""
    name = label.strip('"') if label.count('"') == 1 and not label[-2:-1].isdigit() else label
    name = _CATALOGUED.sub("", name).replace(" : ", ": ").rstrip(" ,;:") or label
    if "Person" in kinds:
        return as_spoken(name)
    if any(kind.endswith(("Product", "ProductGroup")) for kind in kinds) and _is_generic(name):
        return f"the {name.lower()}"
    return _BANNER.sub("", name) if has_status else name


def _is_generic(name: str) -> bool:
    """A shop calls a product what it is: "Large green jacket"."""
    first, *others = name.split()
    is_plain = others and first.istitle() and all(map(str.islower, others))
    is_common = is_adjective(first.lower()) or nouns.is_mass(first.lower())
    return bool(is_plain and is_common and "product" in classes.of_type(others[-1]))


def as_topic(heading: str) -> str | None:
    """None for a library's heading, such as "Composers > Austria", that no sentence can hold."""
    if (person := as_spoken(heading)) != heading and re.search(r"\d{4}", heading):
        return person
    if " > " in heading or " -- " in heading or re.search(r"[a-z]{3}\.$", heading):
        return None
    if re.fullmatch(r"[A-Z][a-z]+ [a-z ]+, [A-Z]\w+|.+, Type \w+", heading):
        return None
    first, *others = heading.lower().split() or [""]
    is_common = _FIELD.fullmatch(first) or nouns.is_mass(first)
    return as_common(heading) if is_common and heading.split()[1:] == others else heading
