"""From a Wikipedia dump to masked sentences."""

from assets.checks import leftover_markup
from assets.profile import Profile
from assets.stage import Stage, beam_job
from modeling.errors import FactscribeError
from pipelines import articles, entity_catalog, masked_corpus, wikipedia_dump
from pipelines.dumps.locate import locate
from pipelines.wikitext.leftovers import MAX_SHARE

_UNUSABLE_SHARE = 0.05


def _dump(profile: Profile) -> str:
    if not profile.dump:
        raise FactscribeError(
            "this profile needs a Wikipedia dump: download a pages-articles-multistream file from "
            "https://dumps.wikimedia.org/enwiki/ and set FACTSCRIBE_DUMP to its path "
            "(and FACTSCRIBE_DATASET to the training pairs)"
        )
    return profile.dump


STAGES = (
    Stage(
        "wikipedia_dump",
        "The files of a Wikipedia dump, with their checksums.",
        wikipedia_dump.CODE_VERSION,
        lambda work: wikipedia_dump.build(_dump(work.profile), work.out),
        table=wikipedia_dump.TABLE,
        outside=lambda profile: {"the dump": wikipedia_dump.identify(_dump(profile))},
        refers_to=lambda profile: [file.location for file in locate(_dump(profile))],
    ),
    beam_job(
        articles,
        "Main-namespace articles as plain prose, with their links and infoboxes.",
        ("wikipedia_dump",),
        "articles",
        leftover_markup("clean_prose", MAX_SHARE, blocking=False),
        leftover_markup("usable_prose", _UNUSABLE_SHARE, blocking=True),
    ),
    beam_job(
        entity_catalog,
        "Each entity's global id, redirects, type and acronyms.",
        ("articles",),
        "catalog",
    ),
    beam_job(
        masked_corpus,
        "Wikipedia's sentences as tokens, and again with entities replaced by their global ids.",
        ("articles", "entity_catalog"),
        "corpus",
    ),
)
