"""Choosing a predicate's frames from all that were seen with its values.

One value often fills two fields, and one relation goes with another: people tend to live where they
were born. So a frame is judged by the pages that have the predicate and use the frame at all. It
stands if it then mostly gives the predicate's value, leaving out the pages where a predicate with
a better claim to the frame has that value too.
"""

import hashlib
import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

import pyarrow as pa

from modeling.english import senses
from modeling.storage import files
from modeling.storage.tables import Table, parts
from pipelines.mining.sightings import SIGHTINGS, USES
from pipelines.mining.wordings import Pattern, echoes, is_fit, says_just

KEY_PREFIX = "frame-"
_CANDIDATES = Table(pa.schema([("predicate", pa.string()), ("pattern", pa.string())]))
_TRIALS = Table(pa.schema([*_CANDIDATES.schema, ("pages", pa.int64())]))

_MOST_TALLIES = 1_000_000
_LEAST_SHARE = 0.04
"""Of the count of the predicate's commonest frame."""
_LEAST_USE, _LEAST_USE_AS_KIND = 0.015, 0.1
"""Of the pages that have the predicate."""
_ENOUGH_FOR_TENSE = 3
_TYPES_FOR_ANY = 3
_TELLING_ABSENCE = 5
"""The sightings that a type should have had, for their lack to count against a frame."""

Candidate = tuple[str, str]
"""A predicate, and the key of a pattern."""


@dataclass
class Tally:
    source: Mapping[str, Any]
    pages: int = 0
    unopposed: int = 0
    direct: int = 0
    past: int = 0
    """Those in the past tense, less those in the present."""
    types: Counter[str] = field(default_factory=Counter)
    shared: Counter[str] = field(default_factory=Counter)
    """The other predicates that had the same value."""

    def add(self, row: Mapping[str, Any], predicate: str) -> None:
        self.pages += 1
        self.unopposed += row["is_unopposed"]
        self.direct += row["is_direct"]
        self.past += {True: 1, False: -1, None: 0}[row["is_past"]]
        self.types[row["type"]] += 1
        self.shared.update(other for other in row["predicates"] if other != predicate)
        if len(row["example"]) < len(self.source["example"]):
            self.source = row


def tally_sightings(scratch: str) -> dict[Candidate, Tally]:
    """Memory is bounded by forgetting the rarest candidates whenever there are too many."""
    tallies: dict[Candidate, Tally] = {}
    floor = 0
    for folder in ("sightings", "parsed"):
        for part in parts(files.join(scratch, folder)):
            seen = set()  # A page counts once.
            for row in SIGHTINGS.read_part(part).to_pylist():
                for predicate in row["predicates"]:
                    candidate = predicate, row["pattern"]
                    if (candidate, row["page_id"]) not in seen:
                        seen.add((candidate, row["page_id"]))
                        tallies.setdefault(candidate, Tally(row)).add(row, predicate)
            while len(tallies) > _MOST_TALLIES:
                floor += 1
                tallies = {key: tally for key, tally in tallies.items() if tally.pages > floor}
    return tallies


def note_candidates(candidates: Iterable[Candidate], scratch: str) -> None:
    rows = ({"predicate": predicate, "pattern": pattern} for predicate, pattern in candidates)
    _CANDIDATES.write(files.join(scratch, "candidates"), rows)


def count_trials(parts: list[str], scratch: str, name: str) -> None:
    """For each candidate, the pages that have its predicate and use its pattern with any value."""
    wanted = defaultdict(set)
    for row in _CANDIDATES.rows(files.join(scratch, "candidates")):
        wanted[row["pattern"]].add(row["predicate"])
    trials = Counter(
        (predicate, pattern)
        for part in parts
        for page in USES.read_part(part).to_pylist()
        for pattern in page["patterns"]
        for predicate in wanted.get(pattern, set()).intersection(page["predicates"])
    )
    rows = ({"predicate": p, "pattern": key, "pages": n} for (p, key), n in trials.items())
    _TRIALS.write(files.join(scratch, "trials"), rows, name)


def is_candidate(candidate: Candidate, tally: Tally, min_count: int) -> bool:
    # "was added in" is only ever seen with words between the two.
    is_attested = tally.direct * 5 >= tally.pages >= _least(candidate, min_count)
    return is_attested and is_fit(*_pattern(candidate), candidate[0], tally.pages >= min_count)


def _least(candidate: Candidate, min_count: int) -> int:
    """A frame in the predicate's own words needs no second witness."""
    if _is_kind(_pattern(candidate)[1]):
        return 5 * min_count  # Every lead has it, and no miss can be counted.
    return 1 if _is_own(candidate) else min(2, min_count) if _echoes(candidate) else min_count


def chosen_frames(
    tallies: Mapping[Candidate, Tally],
    pages: Mapping[str, Mapping[str, int]],
    scratch: str,
    min_count: int,
) -> Iterator[dict[str, Any]]:
    """The rows of the phrasebook, each predicate's best first. `pages` is `LeadCounts.pages`."""
    trials: Counter[Candidate] = Counter()
    for row in _TRIALS.rows(files.join(scratch, "trials")):
        trials[row["predicate"], row["pattern"]] += row["pages"]
    owned = {c[1] for c, tally in tallies.items() if _echoes(c) and tally.pages >= min_count}
    standing = defaultdict(list)
    for candidate, tally in tallies.items():
        count, score = _weighed(candidate, tallies, trials)
        needed = 0.4 if _echoes(candidate) else _needed_score(count, candidate[1] in owned)
        is_usual = _is_usual(candidate, count, pages[candidate[0]][""])
        if score >= needed and is_usual and count >= _least(candidate, min_count):
            standing[candidate[0]].append((count, score, candidate, tally))
    for predicate in sorted(standing):
        most = max(count for count, *_ in standing[predicate])
        ranked = sorted(standing[predicate], key=lambda each: (-_rank(*each[:3]), each[2]))
        for place, (count, score, candidate, tally) in enumerate(ranked):
            better = (_pattern(other) for _, _, other, _ in ranked[:place])
            is_stray = _is_stray(*_pattern(candidate), better, is_rare=count < min_count)
            if count >= most * _LEAST_SHARE and not is_stray:
                types = _suited_types(candidate, tally, count, pages[predicate], min_count)
                yield from _rows(candidate, tally, score, types)


def _is_stray(
    kind: str, pattern: Pattern, better: Iterable[tuple[str, Pattern]], is_rare: bool
) -> bool:
    """A rare "was built at" beside "was built by", or "awarded" beside "was awarded"."""
    alike = [
        other for its_kind, other in better if (its_kind, other.lemma) == (kind, pattern.lemma)
    ]
    if pattern.is_passive:
        return is_rare and bool(alike)
    return pattern.rest == "{object}" and pattern._replace(is_passive=True) in alike


def _needed_score(count: int, is_owned: bool) -> float:
    """More is asked of a rare frame, and of one that is in another predicate's own words."""
    needed = 0.75 if count < 8 else 0.5 if count < 25 else 0.33
    return max(needed, 0.75 if count < 20 else 0.65 if count < 50 else 0.55) if is_owned else needed


def frame_key(predicate: str, pattern: Pattern) -> str:
    """It names a frame for reviewers' verdicts, in any dump and either tense."""
    digest = hashlib.sha256(f"{predicate}\n{pattern.wording()}".encode())
    return KEY_PREFIX + digest.hexdigest()[:20]


def _pattern(candidate: Candidate) -> tuple[str, Pattern]:
    kind, *fields = json.loads(candidate[1])
    return kind, Pattern(*fields)


def _echoes(candidate: Candidate) -> bool:
    return echoes(_pattern(candidate)[1].wording(), candidate[0])


def _is_own(candidate: Candidate) -> bool:
    return says_just(_pattern(candidate)[1].wording(), candidate[0])


def _rank(count: int, score: float, candidate: Candidate) -> float:
    """ "at" suits fewer values than "in" does."""
    is_narrow = _pattern(candidate)[1].rest.startswith("at ")
    return count * score * (3 if _is_own(candidate) else 1) * (0.9 if is_narrow else 1)


def _weighed(
    candidate: Candidate, tallies: Mapping[Candidate, Tally], trials: Counter[Candidate]
) -> tuple[int, float]:
    """Its count and score, once the predicate with the best claim to it has taken its share."""
    tally, is_own = tallies[candidate], _is_own(candidate)

    def claim(of: Candidate) -> tuple[bool, float]:
        hits = tallies[of].pages - tallies[of].unopposed
        return _is_own(of), hits * hits / (trials[of] + 1)

    rivals = ((other, candidate[1]) for other in tally.shared)
    better = [rival for rival in rivals if rival in tallies and claim(rival) > claim(candidate)]
    taken = 0 if is_own else max((tally.shared[other] for other, _ in better), default=0)
    hits = max(tally.pages - tally.unopposed - taken, 0)
    misses = trials[candidate] - (tally.pages - tally.unopposed)
    return tally.pages - taken, (hits + is_own) / (hits + max(misses, 0) + 1)


def _is_usual(candidate: Candidate, count: int, pages: int) -> bool:
    """A name in a rare frame of other words is a special case, as a painter's `field` is."""
    kind, pattern = _pattern(candidate)
    least = _LEAST_USE_AS_KIND if _is_kind(pattern) else _LEAST_USE
    return kind != "name" or _echoes(candidate) or count >= least * pages


def _is_kind(pattern: Pattern) -> bool:
    return pattern.rest == "{a object}" and pattern.lemma == "be"


def _suited_types(
    candidate: Candidate, tally: Tally, count: int, pages: Mapping[str, int], min_count: int
) -> dict[str | None, int]:
    """Each with its count. None is any type.

    Villages are "in" their `country`. Films, which have one too, hardly ever are.
    """
    pattern = _pattern(candidate)[1]
    seen = {name: n for name, n in sorted(tally.types.items()) if name}
    rate = sum(seen.values()) / max(sum(pages[name] for name in seen), 1)
    avoiding = {
        name
        for name, total in pages.items()
        if name and rate * total >= max(_TELLING_ABSENCE, 10 * tally.types[name])
    }
    is_placing = pattern.lemma == "be" and pattern.rest.startswith(("in ", "within "))
    is_general = (_is_own(candidate) and not is_placing) or (_echoes(candidate) and not seen)
    if is_general or (len(seen) >= _TYPES_FOR_ANY and not avoiding):
        return {name: n for name, n in seen.items() if n >= min_count} | {None: count}
    least = min(2, max(seen.values(), default=0))
    return {name: n for name, n in seen.items() if n >= least and name not in avoiding}


def _rows(
    candidate: Candidate, tally: Tally, score: float, counts: Mapping[str | None, int]
) -> Iterator[dict[str, Any]]:
    (kind, pattern), predicate = _pattern(candidate), candidate[0]
    # The writer puts a state into the past where the subject is no more.
    is_state = pattern.lemma in ("be", "have") and not pattern.is_passive
    is_past = (
        kind == "date" if is_state else tally.past >= 0 if pattern.is_passive else tally.past > 0
    )
    # A page or two may be about what has ended, as in "was based at".
    if pattern.is_passive and kind == "name" and tally.pages < _ENOUGH_FOR_TENSE:
        is_past &= pattern.verb(True).split()[-1] not in senses.STATES
    for subject_type, n in counts.items():
        yield {
            "predicate": predicate,
            "frame": pattern.wording(is_past),
            "subject_type": subject_type,
            "kind": kind,
            "count": n,
            "score": round(score, 3),
            "key": frame_key(predicate, pattern),
            **{column: tally.source[column] for column in ("example", "title", "page_id")},
        }
