"""From a Wikipedia dump to masked sentences."""

from dataclasses import replace

from assets.checks import leftover_markup
from assets.profile import Profile
from assets.stage import BuildContext, Metadata, Stage, beam_job
from pipelines import articles, entity_catalog, infobox_triples, masked_corpus, wikipedia_dump
from pipelines.downloads.choose import known_dump
from pipelines.dumps.listing import Dump
from pipelines.wikitext.leftovers import MAX_SHARE

_UNUSABLE_SHARE = 0.05


def _dump(profile: Profile) -> Dump:
    return known_dump(profile.dump, profile.download)


def _named_files(profile: Profile) -> list[str]:
    dump = _dump(profile)
    return [] if dump.wiki else [part.location for part, _ in dump.parts]


def _articles(context: BuildContext) -> Metadata:
    dump, runner = context.inputs["wikipedia_dump"], context.profile.runner
    return articles.build(dump, context.out, context.settings, runner, context.previous)


STAGES = (
    Stage(
        "wikipedia_dump",
        "The files of a Wikipedia dump, with their checksums.",
        wikipedia_dump.CODE_VERSION,
        lambda context: wikipedia_dump.build(
            context.profile.dump, context.out, context.profile.download
        ),
        table=wikipedia_dump.TABLE,
        outside=lambda profile: {"the dump": _dump(profile).identity},
        refers_to=_named_files,
    ),
    replace(
        beam_job(
            articles,
            "Main-namespace articles as plain prose, with their links and infoboxes.",
            ("wikipedia_dump",),
            "articles",
            leftover_markup("clean_prose", MAX_SHARE, blocking=False),
            leftover_markup("usable_prose", _UNUSABLE_SHARE, blocking=True),
        ),
        build=_articles,
    ),
    beam_job(
        entity_catalog,
        "Each entity's global id, redirects, type and acronyms.",
        ("articles",),
        "catalog",
    ),
    Stage(
        "infobox_triples",
        "The facts in the articles' infoboxes, as a knowledge graph.",
        infobox_triples.CODE_VERSION,
        lambda context: infobox_triples.build(
            context.inputs["articles"],
            context.inputs["entity_catalog"],
            context.out,
            context.profile.runner,
        ),
        ("articles", "entity_catalog"),
        table=infobox_triples.TABLE,
        may_be_empty=True,  # A wiki without infoboxes still trains a model.
    ),
    beam_job(
        masked_corpus,
        "Wikipedia's sentences as tokens, and again with entities replaced by their global ids.",
        ("articles", "entity_catalog"),
        "corpus",
    ),
)
