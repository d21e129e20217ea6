"""Whether a text states each of its triples, in the judgement of an NLI model.

The text is the premise, and the triple as `patterns` words it is the hypothesis
(after Dušek and Kasner, 2020).
"""

from collections.abc import Collection, Sequence

from modeling.errors import FactscribeError
from modeling.evaluation.entries import Entry, Output
from modeling.extras import require_extra
from modeling.kg.graph import Graph

_BATCH = 16
_LONGEST = 512


class Judge:
    def __init__(self, model: str) -> None:
        require_extra("nli", "entailment")
        import torch
        from transformers import AutoModelForSequenceClassification, AutoTokenizer

        try:
            self._tokenizer = AutoTokenizer.from_pretrained(model)
            network = AutoModelForSequenceClassification.from_pretrained(
                model, use_safetensors=True
            )
        except (OSError, ValueError) as error:
            cause = str(error).splitlines()[0]
            raise FactscribeError(f"cannot load the NLI model {model}: {cause}") from error
        self._network = network.to("cuda" if torch.cuda.is_available() else "cpu").eval()
        labels = network.config.id2label
        self._entailed = [n for n, label in labels.items() if label.lower().startswith("entail")]
        if not self._entailed:
            raise FactscribeError(f"{model} is not an NLI model: it has no entailment label")

    def entails(self, pairs: Collection[tuple[str, str]]) -> dict[tuple[str, str], bool]:
        """For each premise and hypothesis, whether entailment is the likeliest label."""
        import torch

        ordered = sorted(set(pairs), key=lambda pair: (len(pair[0]) + len(pair[1]), pair))
        verdicts = {}
        for start in range(0, len(ordered), _BATCH):
            batch = ordered[start : start + _BATCH]
            inputs = self._tokenizer(
                *map(list, zip(*batch, strict=True)),
                padding=True,
                truncation=True,
                max_length=_LONGEST,
                split_special_tokens=True,
                return_tensors="pt",
            )
            with torch.inference_mode():
                labels = self._network(**inputs.to(self._network.device)).logits.argmax(dim=1)
            for pair, label in zip(batch, labels.tolist(), strict=True):
                verdicts[pair] = label in self._entailed
        return verdicts


def shares(
    outputs: Sequence[Output], entries: Sequence[Entry], sample: Collection[Entry], model: str
) -> list[dict[str, tuple[int, int]]]:
    """For each text, how many of its triples it entails. Outside `sample`, none are judged."""
    from modeling.generator import Generator

    judge, patterns = Judge(model), Generator.load("patterns")
    claims = []
    for output, entry in zip(outputs, entries, strict=True):
        triples = entry.graph.triples if entry in sample else ()
        said = patterns.generate([Graph((triple,), entry.graph.details) for triple in triples])
        claims.append([(output.text, hypothesis.text) for hypothesis in said])
    verdicts = judge.entails([claim for of_text in claims for claim in of_text])
    counts = ((sum(verdicts[claim] for claim in of_text), len(of_text)) for of_text in claims)
    return [
        {"entailment": (entailed, judged), "all_entailed": (0 < judged == entailed, judged > 0)}
        for entailed, judged in counts
    ]
