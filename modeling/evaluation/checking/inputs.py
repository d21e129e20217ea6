"""The pairs to check: a file that has its texts, or any graphs beside a file of texts."""

from collections.abc import Iterable, Iterator

from modeling.errors import FactscribeError
from modeling.evaluation.inputs import read_outputs
from modeling.kg.readers import Invalid, ReadOptions, Record, read_records
from modeling.kg.readers.source import source_name

MAX_TEXT_CHARACTERS = 20_000
_DEFAULTS = ReadOptions()


def checked_text(text: object, where: str = "") -> str:
    prefix = f"{where}: " if where else ""
    if not isinstance(text, str):
        raise FactscribeError(f"{prefix}a text to check is a string: got {text!r:.80}")
    if len(text) > MAX_TEXT_CHARACTERS:
        raise FactscribeError(
            f"{prefix}a text to check may have at most {MAX_TEXT_CHARACTERS:,} characters"
        )
    return text


def pairs_in(source: str, options: ReadOptions = _DEFAULTS) -> Iterator[tuple[Record, str]]:
    """Each text of each record. Where other records have texts, one without has an empty text."""
    waiting: list[Record] = []
    has_texts = False
    for record in _valid(read_records(source, options)):
        waiting.append(record)
        if has_texts := has_texts or bool(record.texts):
            for each in waiting:
                yield from ((each, checked_text(text, each.where)) for text in each.texts or ("",))
            waiting = []
    if not has_texts:
        raise FactscribeError(
            f'{source_name(source)} has no texts to check: put a "text" beside each graph\'s '
            "triples, or give a file with a text for each graph as --texts"
        )


def pairs_with(
    source: str, options: ReadOptions, texts: bytes, name: str
) -> list[tuple[Record, str]]:
    records = list(_valid(read_records(source, options)))
    outputs, written = read_outputs(texts, name)
    if not written <= len(records) <= len(outputs):
        raise FactscribeError(
            f"{name} has {written:,} lines, which is not one for each of the "
            f"{len(records):,} graphs of {source_name(source)}"
        )
    return [
        (record, checked_text(output.text, f"{name}, text {number}"))
        for number, (record, output) in enumerate(zip(records, outputs, strict=False), 1)
    ]


def _valid(records: Iterable[Record | Invalid]) -> Iterator[Record]:
    for record in records:
        if isinstance(record, Invalid):
            raise FactscribeError(str(record))
        yield record
