"""The `cooc_triples` job: words and entities that stand near each other (GCP, section 3.3)."""

from dataclasses import dataclass
from functools import partial

from modeling.storage.schemas import COOC, COUNTED_TRIPLES
from pipelines.cooccurrence.leaks import find_window_leaks
from pipelines.cooccurrence.windows import Relation, WindowSettings, count_windows

CODE_VERSION = 1
TABLE = COUNTED_TRIPLES
RELATION = Relation(COOC, ("tokens", "masked_tokens"), entities_only=False)


@dataclass(frozen=True)
class CoocSettings(WindowSettings):
    window: int = 5
    min_count: int = 5


build = partial(count_windows, RELATION)
"""`build(corpus, masked_pairs, gkb, out, settings, runner)`"""
find_leaks = partial(find_window_leaks, RELATION)
"""`find_leaks(folder, corpus, masked_pairs, gkb, settings, runner)`"""
