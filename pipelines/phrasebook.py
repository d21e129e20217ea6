"""The `phrasebook` job: how Wikipedia says each predicate, and which facts its leads give first."""

import logging
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Any

from modeling.errors import FactscribeError
from modeling.extras import is_installed
from modeling.storage import files
from modeling.storage.schemas import CHANGES_FOLDER, FRAMES, USAGE_TABLES, WORDING_CHANGES
from modeling.storage.tables import parts
from pipelines import infobox_triples
from pipelines.mining import frames, names, parsed, sightings
from pipelines.mining.changes import after_review, wording_changes
from pipelines.mining.leads import LeadCounts
from pipelines.mining.pages import SourcePart, Sources
from pipelines.mining.splits import split_of
from pipelines.parts import input_parts, pack, part_name, summed
from pipelines.runner import Job, RunnerSettings, start_job

CODE_VERSION = 1
TABLE = FRAMES

_SENTENCES_A_TASK = 2000
_PARTS_A_TASK = 100
_EXAMPLES = 5


@dataclass(frozen=True)
class PhrasebookSettings:
    min_count: int = 3
    """The pages that must show a frame, unless it is in its predicate's own words."""
    parser: str = "en_core_web_sm"
    """A spaCy pipeline, for the sentences that the plain reading leaves open."""
    max_parsed: int = 100
    """Sentences for each predicate."""

    def __post_init__(self) -> None:
        if self.min_count < 1 or self.max_parsed < 0:
            raise FactscribeError("min_count must be at least 1, and max_parsed at least 0")


def build(
    articles: str,
    facts: str,
    corpus: str,
    out: str,
    settings: PhrasebookSettings,
    runner: RunnerSettings,
    previous: str | None = None,
) -> dict[str, Any]:
    """`previous` is the folder of the version that this one replaces."""
    sources, least = Sources(articles, facts, corpus), settings.min_count
    most_parsed = settings.max_parsed if _has_parser(settings) else 0
    with start_job(out, runner) as job:
        read = partial(_read_part, sources=sources, scratch=job.scratch, most_parsed=most_parsed)
        counts = summed(job.map(read, input_parts(articles)))
        counts.update(_parse(job, settings.parser, most_parsed))
        leads = LeadCounts.read(files.join(job.scratch, "leads"))
        rows = list(_frames(job, leads, least))
        definite, demonyms = names.learn_names(job.scratch, least)
        side: dict[str, Iterable[dict[str, Any]]] = {
            "order": leads.order(least),
            "importance": leads.importance(least),
            "articles": definite,
            "demonyms": demonyms,
        }
        for name, table in USAGE_TABLES.items():
            counts[f"{name}_rows"] = table.write(files.join(out, name), side[name])
    changes = list(wording_changes(rows, previous))
    WORDING_CHANGES.write(files.join(out, CHANGES_FOLDER), changes)
    return {
        "rows": TABLE.write(out, rows),
        "gained_a_wording": sum(not change["before"] for change in changes),
        "changed_wording": sum(all(change.values()) for change in changes),
        "lost_their_wording": sum(not change["after"] for change in changes),
        "predicates": len({row["predicate"] for row in rows}),
        "frames": len({row["key"] for row in rows}),
        **counts,
    }


def without_frames(mined: str, out: str, rejected: Collection[str]) -> dict[str, Any]:
    """Write the version that follows from an unreviewed one, given the keys of rejected frames."""
    for name, table in USAGE_TABLES.items():
        table.write(files.join(out, name), table.read(files.join(mined, name)))
    rows = list(TABLE.rows(mined))
    kept = [row for row in rows if row["key"] not in rejected]
    changes = WORDING_CHANGES.rows(files.join(mined, CHANGES_FOLDER))
    WORDING_CHANGES.write(files.join(out, CHANGES_FOLDER), after_review(changes, kept))
    return {
        "rows": TABLE.write(out, kept),
        "predicates": len({row["predicate"] for row in kept}),
        "dropped_rejected": len({row["key"] for row in rows}.intersection(rejected)),
    }


def find_leaks(folder: str, facts: str) -> list[str]:
    """Frames whose source is a held-out page."""
    cited = {row["page_id"]: row for row in TABLE.rows(folder)}
    leaks = {
        f"{cited[row['page_id']]['frame']!r} comes from {row['subject']}, which is held out"
        for row in infobox_triples.TABLE.rows(facts, ["page_id", "subject", "infobox"])
        if row["page_id"] in cited and split_of(row["subject"], row["infobox"]) != "train"
    }
    return sorted(leaks)[:_EXAMPLES]


def _has_parser(settings: PhrasebookSettings) -> bool:
    if not (settings.parser and settings.max_parsed):
        return False
    if is_installed(settings.parser) or files.exists(settings.parser):
        return True
    logging.getLogger(__name__).warning(
        f"The spaCy model {settings.parser} is not installed, so the phrasebook has fewer frames. "
        f"To add it: python -m spacy download {settings.parser}"
    )
    return False


def _read_part(location: str, sources: Sources, scratch: str, most_parsed: int) -> dict[str, int]:
    part = SourcePart(sources, location)
    names.count_uses(part, scratch)
    return sightings.read_part(part, scratch, most_parsed)


def _parse(job: Job, parser: str, most: int) -> dict[str, int]:
    """The cap holds over the whole dump, so the parser's cost levels off."""
    rows = iter(sightings.drawn(sightings.OPEN.rows(files.join(job.scratch, "open")), most))
    folder = files.join(job.scratch, "drawn")
    for number, batch in enumerate(iter(lambda: list(islice(rows, _SENTENCES_A_TASK)), [])):
        sightings.OPEN.write(folder, batch, number)
    parse = partial(parsed.parse_part, parser=parser, scratch=job.scratch)
    return summed(job.map(parse, parts(folder)))


def _frames(job: Job, leads: LeadCounts, min_count: int) -> Iterable[dict[str, Any]]:
    tallies = frames.tally_sightings(job.scratch)
    tallies = {c: tally for c, tally in tallies.items() if frames.is_candidate(c, tally, min_count)}
    frames.note_candidates(tallies, job.scratch)
    uses = parts(files.join(job.scratch, "uses"))
    job.map(partial(_count_trials, scratch=job.scratch), pack(uses, [1] * len(uses), _PARTS_A_TASK))
    return frames.chosen_frames(tallies, leads.pages(), job.scratch, min_count)


def _count_trials(uses: list[str], scratch: str) -> None:
    frames.count_trials(uses, scratch, part_name(uses[0]))
