"""Training the generator, beside a JoeyNMT LSTM of the same size on the same masked pairs."""

import json
import tempfile
from dataclasses import asdict, replace
from itertools import islice
from pathlib import Path

from benchmarks.measuring import PEERS, Bench, Row, Run, folder_of, rate_row, write_lines

_UPDATES = 80
_COUNTED_UPDATES = 10


def training_examples():
    from modeling.model_folder import Model
    from modeling.storage.schemas import MASKED_PAIRS
    from modeling.training.examples import learn_lexicon, make_examples
    from modeling.training.settings import ModelSettings

    settings = ModelSettings(**Model.load(folder_of("gcp_model")).settings)
    rows = [row for row in MASKED_PAIRS.rows(folder_of("masked_pairs")) if row["split"] == "train"]
    return make_examples(rows, learn_lexicon(rows), settings)[0], settings


def linearised(source) -> str:
    """The triples in plan order, with a tag and a global id for each entity."""
    entity, predicate = source.entity_tokens, source.predicate_tokens
    triples = ((*entity(e.subject, 2), *predicate(e), *entity(e.object, 2)) for e in source.edges)
    return " ".join(token for triple in triples for token in triple)


def write_pairs(folder: str) -> None:
    examples, settings = training_examples()
    # JoeyNMT asks for all three splits, and training reads only the first.
    for split, some in (("train", examples), ("dev", examples[:10]), ("test", examples[:10])):
        write_lines(Path(folder, f"{split}.src"), (linearised(e.source) for e in some))
        write_lines(Path(folder, f"{split}.trg"), (" ".join(e.target()) for e in some))
    Path(folder, "sizes.json").write_text(json.dumps(asdict(settings)))


def train(device: str) -> dict[str, float]:
    """By the product's own loop, with its variation of examples and its checkpoint."""
    from benchmarks.arithmetic import figures, operations_of, seconds_of
    from modeling.planning.registry import fit_planner
    from modeling.training.graph_network import training_task, untrained_drafter
    from modeling.training.loop import fit
    from modeling.writing.drafting.learned_data import LearnedData

    examples, settings = training_examples()
    settings = replace(settings, updates=_UPDATES, epochs=1)
    drafter = untrained_drafter(examples, LearnedData(fit_planner("structural")), settings, None)
    network, task, tokens = (
        drafter.network.to(device),
        training_task(drafter, examples, settings),
        [],
    )
    loss = network.loss

    def counted_loss(views, texts):
        tokens.append(sum(len(text) + 1 for text in texts))
        return loss(views, texts)

    network.loss = counted_loss
    with tempfile.TemporaryDirectory() as folder:
        checkpoint = f"{folder}/checkpoint.safetensors"
        seconds = seconds_of(lambda: fit(network, task, lambda: None, checkpoint), device)
    count, again = sum(tokens), islice(task.losses(1), _COUNTED_UPDATES)
    network.train()
    operations = operations_of(lambda: [each.backward() for each in again])
    return figures(count, seconds, operations * count / sum(tokens[_UPDATES:]), device)


def measure(bench: Bench) -> list[Row]:
    with tempfile.TemporaryDirectory() as folder:
        Run.of(write_pairs, folder)
        theirs = Run(bench.peers, PEERS / "joey.py", "train", folder, bench.device, _UPDATES)
    ours = Run.of(train, bench.device)
    return [rate_row("Generator training", "JoeyNMT", "tokens", ours, theirs, 1.5)]
