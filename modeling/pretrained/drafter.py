"""Drafts from a fine-tuned T5-family model."""

from collections.abc import Sequence
from typing import Any

import torch
from tokenizers import Tokenizer
from torch import Tensor, nn
from transformers import AutoConfig, AutoModelForSeq2SeqLM

from modeling.decoding.beam import beam_search
from modeling.decoding.constraints import Constraints
from modeling.decoding.drafter import TrainedDrafter, length_limits
from modeling.encoders.batch import padded
from modeling.encoders.vocabulary import Vocabulary
from modeling.masking.lexicon import Lexicon
from modeling.masking.template import from_tags
from modeling.pretrained.pieces import Pieces
from modeling.writing.drafting.learned_data import LearnedData
from modeling.writing.drafting.outline import Draft, Outline


class T5(nn.Module):
    """Scores only the pieces that a text can need, a tenth of T5's own, which halves the work."""

    def __init__(self, model: Any) -> None:
        super().__init__()
        self.model = model
        # Frozen, so that pieces which fine-tuning never met stay in step with the rest.
        model.get_input_embeddings().requires_grad_(False)
        model.get_output_embeddings().requires_grad_(False)

    def encode(self, prompts: Sequence[Sequence[int]]) -> tuple[Tensor, Tensor]:
        ids = padded(prompts).to(self.model.device)
        mask = ids != 0
        return self.model.encoder(input_ids=ids, attention_mask=mask).last_hidden_state, mask

    def decode(
        self, ids: Tensor, states: Tensor, mask: Tensor, table: Tensor, **caching: Any
    ) -> tuple[Tensor, Any]:
        """Logits over the rows of `table`, and the decoder's cache."""
        result = self.model.decoder(
            input_ids=ids, encoder_hidden_states=states, encoder_attention_mask=mask, **caching
        )
        return result.last_hidden_state @ table.T, result.cache

    def output_table(self, ids: Tensor) -> Tensor:
        config = self.model.config
        scaled = getattr(config, "scale_decoder_outputs", config.tie_word_embeddings)
        table: Tensor = self.model.get_output_embeddings().weight[ids]
        return table * config.d_model**-0.5 if scaled else table


class T5Drafter(TrainedDrafter):
    network: T5
    takes_words = True
    batch_size = 32

    def __init__(
        self, network: T5, pieces: Pieces, written: list[str], learned: LearnedData, beam_width: int
    ) -> None:
        super().__init__(learned, beam_width)
        self.network, self.pieces, self.written = network, pieces, written

    def search(self, outlines: list[Outline], lexicon: Lexicon) -> list[list[Draft]]:
        pieces, device = self.pieces, self.device
        usable = [pieces.of_predicates(outline).union(self.written) for outline in outlines]
        vocabulary = Vocabulary.of(set().union(*usable), [])
        constraints = Constraints(outlines, usable, lexicon, vocabulary, device)
        t5_ids = torch.tensor(
            pieces.vocabulary_ids(vocabulary)[: vocabulary.writable], device=device
        )
        table = self.network.output_table(t5_ids)
        states, mask = self.network.encode([pieces.ids(pieces.prompt(o)) for o in outlines])
        cache = None

        def step(choices: Tensor, rows: Tensor) -> Tensor:
            nonlocal states, mask, cache
            if cache is not None:
                moved = cache if len(rows) != len(mask) else cache.self_attention_cache
                moved.reorder_cache(rows)
            if len(rows) != len(mask):
                states, mask = states[rows], mask[rows]
            constraints.follow(choices, rows)
            logits, cache = self.network.decode(
                t5_ids[constraints.last], states, mask, table, cache=cache, use_cache=True
            )
            # Normalised over a graph's own pieces, so that the rest of the batch does not matter.
            own = constraints.shortlisted(logits.squeeze(1).masked_fill(t5_ids == 0, -torch.inf))
            return constraints.in_turn(own.log_softmax(-1))

        def draft(graph: int, choices: list[int], score: float) -> Draft:
            tokens = pieces.to_tokens(constraints.tokens(graph, choices))
            return Draft(from_tags(tokens, outlines[graph].order), score)

        found = beam_search(step, length_limits(outlines), self.beam_width, device)
        return [[draft(graph, *text) for text in each] for graph, each in enumerate(found)]

    def to_json(self) -> dict[str, Any]:
        config = self.network.model.config.to_dict() | {"_name_or_path": ""}
        tied = self.network.model.get_output_embeddings().weight is self.network.model.shared.weight
        tokenizer = self.pieces.tokenizer.to_str()
        return {
            "t5": {"config": config, "tied": tied, "tokenizer": tokenizer, "written": self.written}
        }

    @classmethod
    def from_json(
        cls, record: dict[str, Any], learned: LearnedData, beam_width: int
    ) -> "T5Drafter":
        """Without its weights."""
        model = AutoModelForSeq2SeqLM.from_config(AutoConfig.for_model(**record["config"]))
        model.config.update(record["config"])
        head = model.get_output_embeddings()
        head.weight = model.shared.weight if record["tied"] else nn.Parameter(head.weight.clone())
        pieces = Pieces(Tokenizer.from_str(record["tokenizer"]))
        return cls(T5(model), pieces, record["written"], learned, beam_width)
