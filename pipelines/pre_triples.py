"""The `pre_triples` job: which entity a sentence mentions before which (GCP, section 3.3)."""

from dataclasses import dataclass
from functools import partial

from modeling.storage.schemas import COUNTED_TRIPLES, PRE
from pipelines.cooccurrence.leaks import find_window_leaks
from pipelines.cooccurrence.windows import Relation, WindowSettings, count_windows

CODE_VERSION = 1
TABLE = COUNTED_TRIPLES
RELATION = Relation(PRE, ("masked_tokens",), entities_only=True)


@dataclass(frozen=True)
class PreSettings(WindowSettings):
    window: int = 2
    min_count: int = 1


build = partial(count_windows, RELATION)
"""`build(corpus, masked_pairs, gkb, out, settings, runner)`"""
find_leaks = partial(find_window_leaks, RELATION)
"""`find_leaks(folder, corpus, masked_pairs, gkb, settings, runner)`"""
