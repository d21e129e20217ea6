"""A natural-language-inference model: whether one text implies or contradicts another."""

import math
import threading
from collections.abc import Collection, Iterator
from functools import cached_property
from typing import Any, NamedTuple

from modeling.errors import FactscribeError
from modeling.extras import require_extra

_LONGEST = 512
_CHARACTERS_IN_A_BATCH = 8000

Question = tuple[str, str]
"""A premise and a hypothesis."""


class Answer(NamedTuple):
    """Log-odds, which keep the differences that probabilities near 1 hide."""

    entailment: float
    contradiction: float


class NliModel:
    """It loads when it is first asked, and threads can share it."""

    def __init__(self, name: str) -> None:
        require_extra("nli", "checking a text")
        self.name = name
        self._lock = threading.Lock()

    def answers(self, questions: Collection[Question]) -> dict[Question, Answer]:
        answers: dict[Question, Answer] = {}
        for batch in _batches(questions):
            with self._lock:
                answers.update(zip(batch, self._answer(batch), strict=True))
        return answers

    def is_usually_capitalised(self, word: str) -> bool:
        """A tokenizer gives the commoner spelling fewer pieces, or pieces with lower numbers."""
        with self._lock:
            tokenizer = self._loaded[0]
            written, lower = (
                tokenizer.encode(f" {form}", add_special_tokens=False)
                for form in (word, word.lower())
            )
        is_rare = len(lower) > 1
        return is_rare or (len(written) == 1 and written < lower)

    def _answer(self, batch: list[Question]) -> list[Answer]:
        import torch

        tokenizer, network, labels = self._loaded
        inputs = tokenizer(
            *map(list, zip(*batch, strict=True)),
            padding=True,
            truncation=True,
            max_length=_LONGEST,
            split_special_tokens=True,
            return_tensors="pt",
        )
        with torch.inference_mode():
            logits = network(**inputs.to(network.device)).logits.tolist()
        return [Answer(*(_log_odds(row, label) for label in labels)) for row in logits]

    @cached_property
    def _loaded(self) -> tuple[Any, Any, list[int]]:
        """The tokenizer, the network, and its labels for entailment and contradiction."""
        import torch
        from transformers import AutoModelForSequenceClassification, AutoTokenizer
        from transformers.utils.logging import disable_progress_bar

        disable_progress_bar()
        device = "cuda" if torch.cuda.is_available() else "cpu"
        # bfloat16 is over twice as fast on a CPU that has it, and very slow on any other.
        has_bfloat16 = device == "cpu" and torch.cpu.get_capabilities().get("avx512_bf16")
        try:
            tokenizer = AutoTokenizer.from_pretrained(self.name)
            network = AutoModelForSequenceClassification.from_pretrained(
                self.name,
                use_safetensors=True,
                dtype=torch.bfloat16 if has_bfloat16 else torch.float32,
            )
        except (OSError, ValueError) as error:
            cause = str(error).splitlines()[0]
            raise FactscribeError(f"cannot load the NLI model {self.name}: {cause}") from error
        numbers = {label.lower(): number for number, label in network.config.id2label.items()}
        if not numbers.keys() >= set(Answer._fields):
            raise FactscribeError(
                f"{self.name} is not an NLI model: it needs the labels entailment and contradiction"
            )
        network.to(device).eval()
        return tokenizer, network, [numbers[label] for label in Answer._fields]


def _log_odds(logits: list[float], label: int) -> float:
    others = (logit for number, logit in enumerate(logits) if number != label)
    return -math.log(sum(math.exp(logit - logits[label]) for logit in others))


def _batches(questions: Collection[Question]) -> Iterator[list[Question]]:
    """Of like length, so that little time goes on padding."""
    batch: list[Question] = []
    for length, question in sorted((len("".join(each)), each) for each in set(questions)):
        if batch and length * (len(batch) + 1) > _CHARACTERS_IN_A_BATCH:
            yield batch
            batch = []
        batch.append(question)
    if batch:
        yield batch
