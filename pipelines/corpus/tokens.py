"""Text as arrays of tokens, and where its sentences start.

spaCy splits each run of non-space characters on its own, so its answer for a run is cached, and
everything after that is arithmetic on integer ids.
"""

import re
import struct
import threading
from array import array
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from modeling.english.literals import MONTHS, NUMBER

# What a word can be, as bits.
STOP, CLOSER, CONTINUES, DOTTED, OPENER, NAME, NUMERAL, YEAR, MONTH, HYPHEN = (
    1 << bit for bit in range(10)
)

_ABBREVIATIONS = """
    No Nos Vol vol pp ca approx lit fl est Op op cf al Lt Col Sgt Capt Maj Brig Cmdr Pvt Fr Ft Hon
    Rt Sr Ste Pt Ave Blvd Rd Dept Univ Assn Pty sq Esq
"""
# Capitalised only because they start a sentence.
_OPENERS = """
    The He She It They This That These There His Her Its Their In On At After Before During However
    When While Although Though As For By But And An From With Since Under Like Unlike Despite
    Following Because If Both Today Later Once Then Until Some Many Most All Only Thus
"""
# Capitalised words that stand before a name and are no part of it.
_TITLES = """
    Mr Mr. Mrs Mrs. Ms. Dr Dr. Sir Dame President Minister Senator Governor General Admiral
    Captain Colonel Lieutenant Professor Judge Justice Bishop Archbishop Chancellor Mayor
"""
_NOT_NAMES = dict.fromkeys(_OPENERS.split(), OPENER) | dict.fromkeys(_TITLES.split(), 0)
_MONTH_STEMS = tuple(month[:3].lower() for month in MONTHS)
_FOUR_DIGITS = re.compile(r"\d{4}")
_PLAIN_RUN = re.compile(
    r"""[("]* (?: (?:[A-Za-z]+-)* (?P<word>[A-Za-z]+) (?:'s)? | [0-9]+(?:[.,][0-9]+)* )
        [)"]* (?: (?: (?<=[a-z]{2}) | (?<=[0-9)"]) ) (?P<stop>\.) )? [)",;:]*""",
    re.VERBOSE,
)
_PLAIN_TOKEN = re.compile(r"[A-Za-z]+|[0-9]+(?:[.,][0-9]+)*|'s|.")
_ID = struct.Struct("i")
_LONGEST_RUN = 500
_LAST_SPACE = 0x3000
_IS_SPACE = np.array([chr(code).isspace() for code in range(_LAST_SPACE + 2)])
_MOST_CACHED_RUNS = 1_000_000
_cache = threading.local()


@dataclass(frozen=True)
class Tokens:
    """The tokens of a text, as parallel arrays."""

    text: str
    ids: np.ndarray
    starts: np.ndarray
    ends: np.ndarray
    kinds: np.ndarray
    opens_sentence: np.ndarray

    def are(self, kind: int) -> np.ndarray:
        return self.kinds & kind != 0

    def covering(self, starts: np.ndarray, ends: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The first token that each span of characters touches, and the one after its last."""
        return np.searchsorted(self.ends, starts, "right"), np.searchsorted(self.starts, ends)


class Tokenizer(dict[str, bytes]):
    """Maps a run of non-space characters to its tokens' packed ids, learning runs as they come."""

    def __init__(self) -> None:
        self.words: list[str] = []
        self._ids: dict[str, bytes] = {}
        self._lengths = array("i")
        self._kinds = array("H")
        self._spacy = spacy_tokenizer()
        self._special = frozenset(self._spacy.rules)

    def __missing__(self, run: str) -> bytes:
        self[run] = packed = b"".join(map(self._packed_id, self.split(run)))
        return packed

    def split(self, run: str) -> list[str]:
        """Most new runs are words or a number in plain punctuation: spaCy is slow."""
        if run.isalpha():
            return [run]
        if len(run) > _LONGEST_RUN:  # Not language, and spaCy's time is quadratic in it.
            return re.findall(r"\w+|.", run)
        plain = _PLAIN_RUN.fullmatch(run)
        if plain and not (plain["stop"] and f"{plain['word']}." in self._special):
            return _PLAIN_TOKEN.findall(run)
        return [token.text for token in self._spacy(run)]

    def first_id(self, phrase: str) -> int:
        return _ID.unpack_from(self[phrase.split(None, 1)[0]])[0]

    def tokenize(self, text: str) -> Tokens:
        ids = self._ids_in(text)
        lengths = np.frombuffer(self._lengths, np.int32)[ids]
        kinds = np.frombuffer(self._kinds, np.uint16)[ids]
        codes = np.frombuffer(text.encode("utf-32-le"), np.int32)
        visible = np.flatnonzero(~_IS_SPACE.take(codes, mode="clip"))
        starts = visible[np.cumsum(lengths) - lengths]
        ends = starts + lengths
        opens = _sentence_openings(kinds, spaced=starts != np.roll(ends, 1))
        line_starts = np.searchsorted(starts, np.flatnonzero(codes == ord("\n")))
        opens[line_starts[line_starts < len(ids)]] = True
        opens[:1] = True
        return Tokens(text, ids, starts, ends, kinds, opens)

    def _ids_in(self, text: str) -> np.ndarray:
        """Only the distinct runs become Python strings, and they are a small share of all."""
        runs = pc.utf8_split_whitespace(pa.array([text])).flatten().dictionary_encode()
        packed = pa.array(map(self.__getitem__, runs.dictionary.to_pylist()), pa.binary())
        *_, end_to_end = packed.take(runs.indices).buffers()
        return np.frombuffer(end_to_end, np.int32)

    def _packed_id(self, word: str) -> bytes:
        if (packed := self._ids.get(word)) is None:
            self._ids[word] = packed = _ID.pack(len(self.words))
            self.words.append(word)
            self._lengths.append(len(word))
            self._kinds.append(_kind(word))
        return packed


def warm_tokenizer() -> Tokenizer:
    """This thread's tokenizer, kept from shard to shard until its cache is full."""
    if not 0 < len(getattr(_cache, "tokenizer", ())) < _MOST_CACHED_RUNS:
        forget_words()
        _cache.tokenizer = Tokenizer()
    return _cache.tokenizer


def forget_words() -> None:
    vars(_cache).clear()


def spacy_tokenizer() -> Any:
    """spaCy's English rules, less those for chat (`8)`, `Im`), plus an encyclopaedia's."""
    from spacy.lang.en import English
    from spacy.tokenizer import Tokenizer as SpacyTokenizer
    from spacy.util import compile_infix_regex, compile_prefix_regex, compile_suffix_regex
    from spacy.vocab import Vocab

    english: Any = English.Defaults
    wanted = re.compile(r"(?:[^\W\d_]+\.)+[A-Za-z]*|[A-Za-z]*['’][A-Za-z'’]+")
    rules = {text: r for text, r in english.tokenizer_exceptions.items() if wanted.fullmatch(text)}
    rules |= {f"{word}.": [{"ORTH": f"{word}."}] for word in _ABBREVIATIONS.split()}
    return SpacyTokenizer(
        Vocab(),  # A language's vocabulary would work out a dozen attributes for each new word.
        rules,
        compile_prefix_regex(english.prefixes).search,
        compile_suffix_regex(english.suffixes).search,
        # Splitting at every `$` keeps words apart from global ids.
        compile_infix_regex([*english.infixes, "[–—$]"]).finditer,
        url_match=re.compile(r"https?://|www\.").match,
    )


def _kind(word: str) -> int:
    first = word[0]
    kind = MONTH if word[:3].lower() in _MONTH_STEMS else 0
    if first.islower() or first in ",;:)]%":
        kind |= CONTINUES
    elif first.isupper():
        kind |= _NOT_NAMES.get(word, NAME)
    if word.isalpha():
        return kind
    return (
        kind
        | STOP * (not word.strip(".!?"))
        | CLOSER * (word in ")]\"'”’")
        | DOTTED * word.endswith(".")
        | NUMERAL * bool(NUMBER.fullmatch(word))
        | YEAR * bool(_FOUR_DIGITS.search(word))
        | HYPHEN * (word == "-")
    )


def _sentence_openings(kinds: np.ndarray, spaced: np.ndarray) -> np.ndarray:
    """After a full stop and what closes around it, and in `the U.S. It`."""
    after_stop = np.roll(kinds & STOP != 0, 1)
    for _ in range(2):
        after_stop |= np.roll(after_stop & ~spaced & (kinds & CLOSER != 0), 1)
    after_abbreviation = np.roll(kinds & DOTTED != 0, 1) & (kinds & OPENER != 0)
    return spaced & (after_stop & (kinds & CONTINUES == 0) | after_abbreviation)
