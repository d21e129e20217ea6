"""Finding what to mask in a batch of articles: links, dates, repeated names, numbers."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from modeling.english.literals import find_dates
from modeling.kg.names import DATE_ID, NUMBER_ID, global_id
from pipelines.catalog.catalog import Catalog, CatalogEntry
from pipelines.corpus.aliases import link_aliases, subject_aliases
from pipelines.corpus.tokens import HYPHEN, MONTH, NAME, NUMERAL, YEAR, Tokenizer, Tokens

Article = Mapping[str, Any]

# Names with one first word that are tried. A page of endless links must not take quadratic time.
_MOST_RIVALS = 200


class Mentions(NamedTuple):
    """Runs of tokens that do not overlap, in text order."""

    firsts: np.ndarray
    stops: np.ndarray
    gids: list[str]
    linked: np.ndarray


_Alias = tuple[int, bool, int, str, str]
"""Length, whether of the subject, where it starts to hold, name, gid. The greatest one wins."""


class MentionFinder:
    """Each kind of mention claims tokens that the kinds before it left."""

    def __init__(self, tokens: Tokens, tokenizer: Tokenizer) -> None:
        self._tokens = tokens
        self._tokenizer = tokenizer
        self._taken = bytearray(len(tokens.ids))
        self._found: list[tuple[int, int, str, bool]] = []

    def find(
        self, articles: Sequence[Article], offsets: list[int], catalog: Catalog, unlinked: bool
    ) -> Mentions:
        """`offsets` are where the articles start in the text, and where the last ends."""
        targets = (link["target"] for article in articles for link in article["links"])
        entries = catalog.entries([*targets, *(article["title"] for article in articles)])
        gids = {title: global_id(entry.title) for title, entry in entries.items()}
        links = [
            (offset + link["start"], offset + link["end"], gids[link["target"]])
            for article, offset in zip(articles, offsets, strict=False)
            for link in article["links"]
        ]
        dates = self._dates()
        self._claim(self._links_to_entities(links, dates), linked=True)
        self._claim(dates)
        bounds = np.searchsorted(self._tokens.starts, offsets).tolist()
        continues_name = self._continues_name()
        for at, article in enumerate(articles if unlinked else ()):
            aliases = self._aliases(article, offsets[at], entries, gids)
            self._claim_aliases(aliases, bounds[at], bounds[at + 1], continues_name)
        free = np.frombuffer(self._taken, np.uint8) == 0
        numbers = np.flatnonzero(self._tokens.are(NUMERAL) & free).tolist()
        self._found += [(token, token + 1, NUMBER_ID, False) for token in numbers]
        self._found.sort()
        firsts, stops, found_gids, linked = (
            zip(*self._found, strict=True) if self._found else [()] * 4
        )
        return Mentions(
            np.array(firsts, int), np.array(stops, int), list(found_gids), np.array(linked, bool)
        )

    def _dates(self) -> list[tuple[int, int, str]]:
        """The pattern is slow, so it reads only sentences with a year and a month or `1966-`."""
        tokens = self._tokens
        firsts = np.flatnonzero(tokens.opens_sentence)
        years = tokens.are(YEAR)
        months = tokens.are(MONTH) | tokens.are(HYPHEN) & np.roll(years, 1)
        likely = np.logical_or.reduceat(years, firsts) & np.logical_or.reduceat(months, firsts)
        lasts = np.append(firsts[1:], len(tokens.ids)) - 1
        spans = np.column_stack([tokens.starts[firsts[likely]], tokens.ends[lasts[likely]]])
        return [
            (offset + start, offset + end, DATE_ID)
            for offset, sentence_end in spans.tolist()
            for start, end, _ in find_dates(tokens.text[offset:sentence_end])
        ]

    def _links_to_entities(
        self, links: list[tuple[int, int, str]], dates: list[tuple[int, int, str]]
    ) -> list[tuple[int, int, str]]:
        """Old articles link each part of a date, and years: those stay literals."""
        text = self._tokens.text
        in_date = {position for start, end, _ in dates for position in range(start, end)}
        return [
            (start, end, gid)
            for start, end, gid in links
            if not (start in in_date and end - 1 in in_date)
            and not (text[start:end].isdecimal() and gid[1:].isdecimal())
        ]

    def _claim(self, spans: list[tuple[int, int, str]], linked: bool = False) -> None:
        starts, ends = (np.array([span[side] for span in spans], int) for side in (0, 1))
        firsts, stops = (side.tolist() for side in self._tokens.covering(starts, ends))
        for first, stop, (_, _, gid) in zip(firsts, stops, spans, strict=True):
            self._take(first, stop, gid, linked)

    def _take(self, first: int, stop: int, gid: str, linked: bool) -> bool:
        if first >= stop or 1 in self._taken[first:stop]:
            return False
        self._taken[first:stop] = b"\1" * (stop - first)
        self._found.append((first, stop, gid, linked))
        return True

    def _aliases(
        self,
        article: Article,
        offset: int,
        entries: Mapping[str, CatalogEntry],
        gids: Mapping[str, str],
    ) -> dict[int, list[_Alias]]:
        """By the id of their first token."""
        title, text = article["title"], article["text"]
        names = subject_aliases(article, entries[title])
        aliases = [(len(name), True, offset, name, gids[title]) for name in names]
        for link in article["links"]:
            if anchor := text[link["start"] : link["end"]].strip():
                since, gid = offset + link["end"], gids[link["target"]]
                names = link_aliases(anchor, entries[link["target"]])
                aliases += [(len(name), False, since, name, gid) for name in names]
        by_first_token = defaultdict(list)
        for alias in sorted(aliases, reverse=True):
            _, _, _, name, _ = alias
            by_first_token[self._tokenizer.first_id(name)].append(alias)
        return by_first_token

    def _continues_name(self) -> np.ndarray:
        """Whether each token and the one before it are words of one name; one more for the end."""
        names = self._tokens.are(NAME)
        return np.append(names & np.roll(names, 1) & ~self._tokens.opens_sentence, False)

    def _claim_aliases(
        self, aliases: Mapping[int, list[_Alias]], first: int, stop: int, continues_name: np.ndarray
    ) -> None:
        """`London` in `London Bridge` is no mention of London."""
        tokens, ends = self._tokens, self._tokens.ends.data
        may_open = np.isin(tokens.ids[first:stop], np.fromiter(aliases, int), kind="table")
        may_open &= ~(continues_name[first:stop] | np.frombuffer(self._taken, bool)[first:stop])
        places = first + np.flatnonzero(may_open)
        for at, token_id, start in zip(
            places.tolist(),
            tokens.ids[places].tolist(),
            tokens.starts[places].tolist(),
            strict=True,
        ):
            for length, _, since, name, gid in aliases[token_id][:_MOST_RIVALS]:
                if start < since or not tokens.text.startswith(name, start):
                    continue
                last = bisect_left(ends, start + length, at)
                whole = ends[last] == start + length and not continues_name[last + 1]
                if whole and self._take(at, last + 1, gid, linked=False):
                    break
