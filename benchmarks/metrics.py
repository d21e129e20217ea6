"""BLEU, chrF++, TER and METEOR on the test texts, beside sacreBLEU's command and METEOR's."""

import json
import sys
from pathlib import Path

from benchmarks.measuring import FACTSCRIBE, Bench, Row, Run, webnlg_entries, write_lines
from modeling.evaluation.meteor import OPTIONS, packaged_jar
from modeling.evaluation.metrics import REFERENCES, padded, prepare

_TARGET = 2


def write_test(folder: Path, outputs: list[str], references: list[list[str]]) -> list[Path]:
    """The outputs' file, then a file for each reference."""
    columns = zip(*(padded(texts[:REFERENCES]) for texts in references), strict=True)
    return [
        write_lines(folder / "outputs.txt", outputs),
        *(write_lines(folder / f"references/reference{n}", c) for n, c in enumerate(columns)),
    ]


def texts(model: str) -> list[str]:
    from modeling import Generator

    return [each.text for each in Generator.load(model).stream(e.graph for e in webnlg_entries())]


def measure(bench: Bench) -> list[Row]:
    from orchestration.models import resolve_model

    outputs = Run.of(texts, resolve_model(None)).result
    references = [[" ".join(text.split()) for text in e.references] for e in webnlg_entries()]
    raw = write_test(bench.work / "raw", outputs, references)
    ours = Run(FACTSCRIBE, "score", raw[0], "--references", raw[1].parent, "--json")

    # The peers are handed texts that are tokenised already.
    prepared = prepare(outputs, references)
    system, *files = write_test(bench.work / "tokenised", *prepared)
    interleaved = (text for each in prepared[1] for text in padded(each))
    together = write_lines(bench.work / "tokenised" / "interleaved", interleaved)
    sacrebleu = (bench.peers, "-m", "sacrebleu", *files, "-i", system, "-tok", "none", "-w", "2")
    counting = Run(*sacrebleu, "--force", "--chrf-word-order", "2", "-m", "bleu", "chrf")
    ter = Run(*sacrebleu, "-m", "ter").cost
    meteor = Run("java", "-Xmx2G", "-jar", packaged_jar(), system, together, *OPTIONS)
    scores = [each["score"] for each in json.loads(counting.output)] + meteor.output.split()[-1:]
    print(f"Ours: {ours.result['all']}; their BLEU, chrF++, METEOR: {scores}", file=sys.stderr)

    # As if the two programs ran side by side.
    seconds = max(counting.cost.seconds + ter.seconds, meteor.cost.seconds)
    own = ours.cost.seconds
    return [
        Row(
            f"All metrics, {len(outputs):,} texts",
            "sacreBLEU with METEOR",
            f"{own:.1f} s",
            f"{seconds:.1f} s, {ter.seconds:.0f} of them TER",
            f"{seconds / own:.1f} times as fast",
            f"{_TARGET} times",
            seconds / own >= _TARGET,
            (ours.cost.megabytes, counting.cost.megabytes + meteor.cost.megabytes),
            f"{own / meteor.cost.seconds:.1f} times METEOR's own time",
        )
    ]
