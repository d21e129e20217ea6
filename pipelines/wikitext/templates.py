"""The table that says how each template reads, from `templates.toml` and the user's additions."""

import fnmatch
import re
import tomllib
from collections.abc import Callable, Mapping
from functools import lru_cache, partial
from importlib import resources
from typing import Any

from modeling.errors import FactscribeError
from modeling.storage import files
from pipelines.wikitext.computed import FUNCTIONS, Arguments, Call
from pipelines.wikitext.marks import link, plain

Rule = Callable[[Call], str | None]

_SLOT = re.compile(r"\{([^{}]+)\}")
_PATTERN_LINK = re.compile(r"\[\[((?:[^\[\]|{]|\{[^{}]+\})+)(?:\|([^\[\]]+))?\]\]")
_DIGIT = re.compile(r"\d")
_SECTIONS = {
    **dict.fromkeys(("silent", "layout"), list),
    **dict.fromkeys(("patterns", "functions", "units", "languages", "countries"), dict),
}


class TemplateTable:
    def __init__(self, *documents: Mapping[str, Any]) -> None:
        """Later documents overrule earlier ones."""
        self._rules: dict[str, Rule] = {}
        self._units: dict[str, list[str]] = {}
        self._languages: dict[str, str] = {}
        self._countries: dict[str, str] = {}
        self._layout: set[str] = set()
        for document in documents:
            self._add(document)
        self._wildcards = [
            (re.compile(fnmatch.translate(name)), rule)
            for name, rule in reversed(self._rules.items())
            if "*" in name
        ]
        self._rule = lru_cache(maxsize=65_536)(self._find_rule)

    def render(self, name: str, arguments: Arguments) -> str | None:
        """None if the template, or this use of it, is unknown."""
        if not (rule := self._rule(name)):
            return None
        call = Call(name, arguments, self._units, self._languages, self._countries, set())
        text = rule(call)
        if text and not all(self._is_harmless(key, call) for key in arguments):
            return None if _DIGIT.search(plain(text)) else text
        return text

    def _is_harmless(self, argument: str, call: Call) -> bool:
        """Any other may scale a number, or be its other half."""
        if argument in call.understood or argument in self._layout or argument.endswith("style"):
            return True
        return argument.isdecimal() and str(int(argument) + 1) in call.understood

    def _find_rule(self, name: str) -> Rule | None:
        matching = (rule for wildcard, rule in self._wildcards if wildcard.match(name))
        return self._rules.get(name) or next(matching, None)

    def _add(self, document: Mapping[str, Any]) -> None:
        rules: dict[str, Rule] = dict.fromkeys(document.get("silent", ()), lambda _: "")
        for codes, name in document.get("countries", {}).items():
            self._countries.update(dict.fromkeys(codes.upper().split("|"), name))
            rules[codes] = partial(_fill, [f"[[{name}]]"])
        self._layout.update("|".join(document.get("layout", ())).split("|"))
        for names, patterns in document.get("patterns", {}).items():
            rules[names] = partial(_fill, [patterns] if isinstance(patterns, str) else patterns)
        for names, function in document.get("functions", {}).items():
            rules[names] = FUNCTIONS[function]
        for names, rule in rules.items():
            self._rules.update({_normal_name(name): rule for name in names.split("|")})
        for codes, words in document.get("units", {}).items():
            self._units.update(dict.fromkeys(codes.split("|"), words))
        self._languages.update(document.get("languages", {}))


def load_templates(additions: str | None = None) -> TemplateTable:
    return _table(_read_additions(additions) if additions else "", additions)


def template_name(written: str) -> tuple[str, str]:
    """The name, and the first argument of a parser function such as `formatnum:1200`."""
    name, colon, rest = written.partition(":")
    name = _normal_name(name)
    if colon and name in ("template", "subst", "safesubst"):
        return template_name(rest)
    if name == "#tag":
        return f"#tag:{_normal_name(rest)}", ""
    return name + colon, rest.strip()


def _normal_name(name: str) -> str:
    return " ".join(name.lower().replace("_", " ").split())


def _fill(patterns: list[str], call: Call) -> str | None:
    """The first pattern for which every slot has an argument. `{-2}` is known, but not shown."""
    for pattern in patterns:
        values = {slot: call.get(*slot.lstrip("-").split("|")) for slot in _SLOT.findall(pattern)}
        if all(value or slot.startswith("-") for slot, value in values.items()):
            values |= {slot: "" for slot in values if slot.startswith("-")}
            linked = _PATTERN_LINK.sub(partial(_fill_link, values), pattern)
            return _fill_slots(values, linked)
    return None


def _fill_link(values: Arguments, found: re.Match[str]) -> str:
    return link(_fill_slots(values, found[1]), _fill_slots(values, found[2] or found[1]))


def _fill_slots(values: Arguments, pattern: str) -> str:
    return _SLOT.sub(lambda slot: values.get(slot[1], slot[0]), pattern)


def _read_additions(location: str) -> str:
    try:
        return files.read_bytes(location).decode("utf-8-sig")
    except (OSError, UnicodeError) as error:
        raise FactscribeError(f"cannot read the template table {location}: {error}") from error


@lru_cache(maxsize=4)
def _table(additions: str, location: str | None) -> TemplateTable:
    shipped = resources.files(__package__).joinpath("templates.toml").read_text("utf-8")
    try:
        document = tomllib.loads(additions)
        _validate(document)
    except ValueError as error:
        raise FactscribeError(f"the template table {location} is not valid: {error}") from error
    return TemplateTable(tomllib.loads(shipped), document)


def _validate(document: Mapping[str, Any]) -> None:
    for section, entries in document.items():
        if type(entries) is not _SECTIONS.get(section):
            raise ValueError(f"unexpected {section!r}; expected {', '.join(_SECTIONS)}")
        for value in entries if isinstance(entries, list) else entries.values():
            several = isinstance(value, list) and section in ("patterns", "units")
            if not all(isinstance(text, str) for text in (value if several else [value])):
                raise ValueError(f"{value!r} in {section} is not text")
            if section == "functions" and value not in FUNCTIONS:
                raise ValueError(f"function {value!r} is not one of {', '.join(FUNCTIONS)}")
            if section == "units" and not (several and len(value) == 3):
                raise ValueError(f"unit {value!r} is not [singular, plural, symbol]")
