"""Checks. They run before a version is published, so one that blocks keeps it from every reader."""

from collections.abc import Callable
from functools import partial

from assets.stage import BuildContext, Check, Metadata, Stage, Verdict
from modeling.storage.tables import Table, parts
from pipelines.parts import footer


def checks_of(stage: Stage) -> tuple[Check, ...]:
    if not stage.table:
        return stage.checks
    return (
        Check("schema", "Every part has the declared columns.", partial(_schema, stage.table)),
        Check("not_empty", "The table has rows.", _not_empty, blocking=not stage.may_be_empty),
        *stage.checks,
    )


def train_only(find_leaks: Callable[[BuildContext], list[str]]) -> Check:
    def run(context: BuildContext, _: Metadata) -> Verdict:
        leaks = find_leaks(context)
        return Verdict(not leaks, "; ".join(leaks) or "nothing from dev or test")

    return Check("train_only", "No dev or test text or triple was counted.", run)


def leftover_markup(name: str, limit: float, *, blocking: bool) -> Check:
    def run(_: BuildContext, metadata: Metadata) -> Verdict:
        found, sentences = metadata["leftover_sentences"], metadata["sentences"]
        # One sentence is more than any sensible share of a small export.
        passed = found <= 1 or found < limit * sentences
        return Verdict(passed, f"{found:,} of {sentences:,} sentences have leftover markup")

    description = f"Under {limit:.1%} of sentences have leftover markup or empty brackets."
    return Check(name, description, run, blocking)


def _schema(table: Table, context: BuildContext, _: Metadata) -> Verdict:
    for part in parts(context.out):
        found = footer(part).schema.to_arrow_schema()
        if not found.equals(table.schema):
            columns = ", ".join(f"{column.name}: {column.type}" for column in found)
            return Verdict(False, f"{part} has the columns {columns}")
    return Verdict(True, f"{len(table.schema)} columns, as declared")


def _not_empty(context: BuildContext, _: Metadata) -> Verdict:
    rows = sum(footer(part).num_rows for part in parts(context.out))
    return Verdict(rows > 0, f"{rows:,} rows")
