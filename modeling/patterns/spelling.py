"""From a predicate as a graph spells it to its plain words and the unit that it names."""

import re

from modeling.english import names, nouns, senses, units, verbs
from modeling.english.words import FUNCTION_WORDS, PREPOSITIONS, is_adjective
from modeling.kg.names import predicate_phrase

# An address, a prefix such as `dbo:`, a path such as `/people/person/`, a class such as `Lake/`,
# or a CIDOC-CRM number.
_NAMESPACE = re.compile(
    r"^(?:\w+://\S*[/#]|[a-z]\w*:(?=\w)|/(?:\w+/)+|(?:[a-z_]+\.){2,}|[A-Z][a-z]\w*/(?=[a-z]{4}))?"
    r"(?:P\d+[abi]?_(?=[a-z]+_[a-z]))?"
)
_BRACKETED = re.compile(r"[\s_]?[(\[](?:in[\s_])?([^()\[\]]+)[)\]]", re.IGNORECASE)
_LAST_SYMBOL = re.compile(r"[\s_]+(?:in[\s_])?([^\s_]*[A-Z][^\s_]*)$|[\s_]*(%)$")
_RUN_TOGETHER = re.compile(
    r"(birth|death|start|end|release|hire|full|first|last|file)(date|year|name|place|size)"
)
_SELF_REFERENCE = re.compile(r"^this \w+ (?=\w)|(?<=\w) (?:of|for|in) this \w+$|^geo(?=[A-Z])")
_OWNERS_OWN = re.compile(r"(?i)^(?:my|our)[ _](rating|score)$")
_SCALES = {"thousands": "thousand", "millions": "million", "billions": "billion"}
_SCALES |= {scale: scale for scale in _SCALES.values()}
_SCALES_IN_SHORT = {"k": "thousand", "m": "million", "mn": "million", "bn": "billion"}
_SCALED_MONEY = re.compile(rf"([$£€]|{'|'.join(sorted(units.CURRENCIES))}) ?([kKmM]|mn|bn)")
_RATE = re.compile(r"[^\W\d]{1,3}/\w{1,3}")
_PERIODS = {"pa": "year", "yr": "year", "pcm": "month", "mo": "month", "pw": "week", "hr": "hour"}
_PERIODS |= {period: period for period in ("year", "month", "week", "day", "night", "hour")}
_MONEY_RATE = re.compile(rf"([$£€]|[A-Z]{{3}})(?: per |/| )((?i:p\.a\.|{'|'.join(_PERIODS)}))")
_NAMED_SCHEMES = frozenset("Classification Database Index List Register Scale Vocabulary".split())
_PRONOUNCEABLE = re.compile(r"[^aeiou]{1,2}[aeiou]{1,2}[^aeiou]{1,2}[aeoy]?")
_TIMES = ("year", "month", "week", "day", "hour", "century", "decade", "min")
_AFTER_A_MEASURE = {"in": "inches", "pct": "%", "percent": "%", "ul": "µl"}
_AFTER_ITS_MEASURE = {"min": "minutes", "s": "seconds", "h": "hours", "c": "°C", "f": "°F"}
_TIMES_IN_SHORT = {"s": "seconds", "h": "hours", "hrs": "hours", "mins": "minutes"}
_TIMED = tuple("delay duration every exposure frequency headway interval wait".split())
_HOW_OFTEN = ("annual", "daily", "monthly", "weekly", "yearly")
_HYPHENATED = re.compile(r"\b(?:half life|h index|full time|part time|on time|e mail)\b")
# Symbols that are words or abbreviations too, as in `price min` and `vitamin l`.
_AMBIGUOUS = frozenset("au ars cc ha mi min ms ns pa rub sar sec".split())


def split_predicate(predicate: str, numeric: bool) -> tuple[list[str], str]:
    """`length_(in_metres)` is `(["length"], "metres")`, and so is `lengthMetres` if `numeric`."""
    text = _NAMESPACE.sub("", predicate.strip())
    text = re.sub(r"(?<=[a-z])\((?:e?s|ies)\)|[:?*]+$|__c$", "", text).strip() or predicate
    text = _OWNERS_OWN.sub(lambda match: f"personal {match[1].lower()}", text)
    text, unit = _without_bracketed_unit(_SELF_REFERENCE.sub("", text))
    if numeric and not unit:
        text, unit = _without_cased_symbol(text)
    words = [part for word in _words(text) for part in _alternatives(word)]
    if numeric and not unit:
        words, unit = _without_final_unit(words)
    phrase = " ".join(_spelled_out(words, numeric))
    phrase = _HYPHENATED.sub(lambda match: match[0].replace(" ", "-"), phrase)
    return phrase.split() or [predicate.strip()], unit


def _words(text: str) -> list[str]:
    if re.fullmatch(r"[a-z][A-Z]+", text):
        return [text]  # `pH`, `mRNA`
    if text.endswith((" pH", "_pH")):
        return [*_words(text[:-3]), "pH"]
    if _is_prose(text):
        first, *rest = text.split()
        words = [first if _is_name(first, rest) else first.lower(), *rest]
    else:
        words = predicate_phrase(text.lower() if _is_shouted(text) else text).split()
    parts = words[0].split("-") if len(words) == 1 else []
    if parts and all(parts) and (len(parts) > 2 or {"has", "is", *PREPOSITIONS} & set(parts)):
        # `part-of`, but not `half-life`, `by-product` or `editor-in-chief`.
        is_one_word = parts[0] in PREPOSITIONS or (len(parts) == 3 and parts[1] in ("in", "at"))
        words = words if is_one_word and not verbs.is_participle(parts[0]) else parts
    if words[:1] in (["co"], ["ex"], ["non"], ["sub"]) and words[1:]:
        words = [f"{words[0]}-{words[1]}", *words[2:]]
    return words


def _is_prose(text: str) -> bool:
    """Whether it was typed as a phrase, so that its capitals mark names."""
    words = text.split()
    if len(words) < 2 or "_" in text or re.search(r"(?:^| )[a-z]{2,}[A-Z]", text):
        return False
    is_scheme = not _NAMED_SCHEMES.isdisjoint(words[1:]) and (words[2:] or not _is_known(words[0]))
    return bool(is_scheme) or any(word.islower() and word not in FUNCTION_WORDS for word in words)


def _is_name(first: str, rest: list[str]) -> bool:
    """Whether a phrase's first word has its capital for a better reason than being first."""
    is_title = bool(re.fullmatch(r"[A-Z][a-z]*|[A-Z][a-z]+-[a-z]+", first))
    is_eponym = rest[-1] in senses.SCHEMES and not _is_known(first)
    return not is_title or rest[0].istitle() or is_eponym or bool(names.demonym(first))


def _is_known(word: str) -> bool:
    """Whether any list has it as a common word."""
    word = word.lower()
    lists = (senses.KINDS_OF_VALUE, senses.MEASURES, senses.ROLES, senses.SINGLING, _TIMES)
    is_listed = word in PREPOSITIONS or any(word in words for words in lists)
    return is_listed or bool(verbs.analyse(word)) or is_adjective(word) or nouns.is_mass(word)


def _is_shouted(text: str) -> bool:
    """`ACTED_IN`, `OWNS` and `YEAR`, as property graphs and headers spell them, but not `ISBN`."""
    word = text.lower()
    is_code = bool(re.search(r"\d", text)) and "_" not in text
    if not text.isupper() or word in senses.CAPITALISED or is_code:
        return False
    if len(text) > 4 or "_" in text or (len(text) == 4 and _PRONOUNCEABLE.fullmatch(word)):
        return True
    return _is_known(word)


def _alternatives(word: str) -> list[str]:
    """`author/editor` is `author or editor`; `price/kg` is `price per kg`."""
    first, *others = word.split("/")
    is_whole = units.is_unit(word) or word == "and/or" or re.search(r"[\d()]", word)
    if is_whole or any(len(part) < 2 for part in (first, *others)):
        return [word] if word != "/" else ["or"]
    return [first, *(w for part in others for w in ("per" if units.is_unit(part) else "or", part))]


def _spelled_out(words: list[str], numeric: bool) -> list[str]:
    if len(words) > 1 and words[-1] in ("no", "#"):
        words = [*words[:-1], "number"]
    elif numeric and words[1:] and words[0] in ("no", "n", "#"):
        is_count = words[1] == "of" or nouns.is_plural(words[-1])
        words = ["number", *words[1:]] if is_count else words
    spelled: list[str] = []
    for word in words:
        if (match := _RUN_TOGETHER.fullmatch(word)) and word not in ("birthplace", "filename"):
            spelled += match.groups()
        else:
            spelled += senses.ABBREVIATIONS.get(word, _in_its_case(word)).split()
    return spelled


def _in_its_case(word: str) -> str:
    if re.fullmatch(r"\d+(?:ST|ND|RD|TH)", word):
        return word.lower()
    is_national = len(word) > 4 and word not in ("polish", "turkey") and names.demonym(word)
    return word.title() if is_national else senses.CAPITALISED.get(word, word)


def _without_bracketed_unit(text: str) -> tuple[str, str]:
    for match in _BRACKETED.finditer(text):
        inside = re.findall(r"[^\s_]+", match[1].lower() if text.isupper() else match[1])
        rest = text[: match.start()] + text[match.end() :]
        if not rest or not inside or inside[0].split("/")[0].lower() in _TIMES[:-1]:
            continue  # `rank (week)` is no number of weeks.
        if inside == ["in"] and split_predicate(rest, False)[0][-1] in senses.MEASURES:
            return rest, "inches"
        if money := _SCALED_MONEY.fullmatch(" ".join(inside)):
            return rest, f"{_SCALES_IN_SHORT[money[2].lower()]} {money[1]}"
        if rate := _MONEY_RATE.fullmatch(match[1]):
            return rest, f"{rate[1]} per {_PERIODS[rate[2].lower().replace('.', '')]}"
        unit = " ".join(_SCALES.get(w.lower()) or units.spelling(w) or w for w in inside)
        is_timed = unit == "min" and re.search(r"(?i)time|duration", rest)
        unit = "minutes" if is_timed else _TIMES_IN_SHORT.get(unit, unit)
        if _RATE.fullmatch(match[1]) and _is_a_rate(*match[1].lower().split("/")):
            return rest, match[1]
        if units.is_unit(unit) or inside[0].lower() in _SCALES:
            return rest, units.plural(unit)
    return text, ""


def _is_a_rate(amount: str, per: str) -> bool:
    """As `bu/ac` is, and `y/n` is not."""
    return units.is_unit(per) or per in _PERIODS or (len(amount) > 1 and per in ("ac", "d", "h"))


def _without_cased_symbol(text: str) -> tuple[str, str]:
    """Taken before the case is lost, since `speed_Mb` is not `speed_MB`."""
    match = None if text.isupper() else _LAST_SYMBOL.search(text)
    symbol = (match[1] or match[2]) if match and match.start() else ""
    rest = text[: match.start()] if match else text
    is_needed = re.split(r"[\s_]", rest)[-1].lower() in PREPOSITIONS
    is_symbol = symbol == "%" or (len(symbol) > 1 and units.spelling(symbol) == symbol)
    return (rest, symbol) if is_symbol and not is_needed else (text, "")


def _without_final_unit(words: list[str]) -> tuple[list[str], str]:
    measure, last = ["", *words][-2:]
    if last in _AFTER_A_MEASURE and (measure in senses.MEASURES or (measure and last == "pct")):
        return words[:-1], _AFTER_A_MEASURE[last]
    if (measure, last) == ("length", "min"):
        return words[:-1], "(min)"  # Minutes or a minimum.
    if measure in ("total", "subtotal") and last.upper() in units.CURRENCIES:
        return words[:-1], last.upper()
    if (
        words[2:]
        and last in _PERIODS
        and (per := units.spelling(measure))
        and not units.is_name(per)
    ):
        return words[:-2], f"{per} per {_PERIODS[last]}"  # `milk_l_day`
    if words[2:] and measure in ("g", "kg", "mg", "mmol", "ng") and last in ("dl", "ha", "l", "ml"):
        return words[:-2], f"{measure}/{last}"
    if len(words) == 2 and measure in _HOW_OFTEN and (unit := units.spelling(last)):
        return [measure, "figure"], units.plural(unit)  # `annual_kwh`
    warm = ("temperature", "temp")
    is_timed = measure in _TIMED or measure.endswith("time")
    if last in _AFTER_ITS_MEASURE and (measure in warm if last in "cf" else is_timed):
        return words[:-1], _AFTER_ITS_MEASURE[last]
    if words[2:] and measure == "for" and last.removesuffix("s") in _TIMES and last[-1] == "s":
        return words[:-1], last  # `valid for months`
    if (measure, last) == ("yield", "gb"):
        return words[:-1], "(gb)"  # A sequencer's are gigabases.
    unit = units.spelling(words[-1]) if len(words) > 1 else None
    if not unit:
        return words, ""
    start = len(words) - (2 if words[-2] in units.MODIFIERS else 1)
    is_marked = start > 0 and words[start - 1] == "in"
    rest = words[: start - is_marked]
    # `number of days` and `price per kg` need their last word.
    if not rest or rest[-1] in PREPOSITIONS or rest[-1] in ("active", "total", "num"):
        return words, ""
    # `penalty minutes` are counted, and a `model year` is no length of time.
    is_doubtful = units.is_name(unit) or len(unit) == 1 or words[-1].lower() in _AMBIGUOUS
    is_measured = not senses.MEASURES.isdisjoint(rest) or rest[-1] in senses.NUTRIENTS
    if is_doubtful and not is_marked and (unit in _TIMES or not is_measured):
        return words, ""
    return rest, units.plural(" ".join([*words[start:-1], unit]))
