"""A trained model, and the folder in which it works alone."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import torch
from safetensors import SafetensorError
from safetensors import torch as tensors
from torch import Tensor, nn

from modeling.decoding.drafter import GraphDrafter, TrainedDrafter
from modeling.decoding.network import Network
from modeling.encoders.settings import NetworkSettings
from modeling.encoders.vocabulary import Vocabulary
from modeling.errors import FactscribeError
from modeling.extras import require_extra
from modeling.patterns.mined import Mined
from modeling.storage import files
from modeling.storage.inventory import verify
from modeling.writing.drafting.composer import Composer
from modeling.writing.drafting.learned_data import LearnedData

FORMAT_VERSION = 2
_RECORD = "model.json"
_WEIGHTS = "weights.safetensors"


@dataclass(frozen=True)
class Model:
    settings: Mapping[str, Any]
    """All that it was trained with."""
    drafter: TrainedDrafter
    mined: Mined = field(default_factory=Mined)

    def composer(self) -> Composer:
        return Composer(self.drafter.learned, self.drafter)

    def save(self, folder: str) -> None:
        save_weights(self.drafter.network, folder)
        self.mined.save(folder)
        record = {
            "format_version": FORMAT_VERSION,
            "settings": dict(self.settings),
            "knowledge": self.drafter.learned.to_json(),
        }
        files.write_json(files.join(folder, _RECORD), record | self.drafter.to_json())

    @classmethod
    def load(cls, folder: str, mined: Mined | None = None) -> "Model":
        """With `mined`, the folder's own phrasebook is not read."""
        for name in (_RECORD, _WEIGHTS):
            if not files.exists(files.join(folder, name)):
                cause = f"it has no {name}" if files.exists(folder) else "it does not exist"
                raise FactscribeError(f"{folder} is not a model folder: {cause}")
        verify(folder)
        record = files.read_versioned_json(files.join(folder, _RECORD), FORMAT_VERSION)
        try:
            drafter = _empty_drafter(record)
        except (KeyError, TypeError, RuntimeError) as error:
            raise _damaged(folder, _RECORD, error) from error
        load_weights(drafter.network, folder)
        return cls(record["settings"], drafter, mined or Mined.of_model(folder))


def save_weights(network: nn.Module, folder: str) -> None:
    weights = {name: weight.detach().cpu() for name, weight in _learned(network)}
    files.write_bytes(files.join(folder, _WEIGHTS), tensors.save(weights))


@torch.no_grad()
def load_weights(network: nn.Module, folder: str) -> None:
    """Leaves the network ready to generate."""
    try:
        weights = tensors.load(files.read_bytes(files.join(folder, _WEIGHTS)))
        _upgrade(weights)
        for name, weight in _learned(network.eval()):
            weight.copy_(weights[name].view_as(weight))
    except (KeyError, RuntimeError, SafetensorError) as error:
        raise _damaged(folder, _WEIGHTS, error) from error


def _upgrade(weights: dict[str, Tensor]) -> None:
    """Format 1 added a row of a table to the decoder's guide. Only the last is still needed."""
    if (table := weights.get("decoder.pending_copy.weight")) is not None:
        for name in ("decoder.next_up.bias", "decoder.all_said"):
            weights[name] = weights[name] + table[-1]


def _learned(network: nn.Module) -> list[tuple[str, Tensor]]:
    """Parameters, a shared one once, and buffers such as a batch norm's statistics."""
    persistent = network.state_dict()
    buffers = ((name, values) for name, values in network.named_buffers() if name in persistent)
    return [*network.named_parameters(), *buffers]


def _damaged(folder: str, name: str, error: Exception) -> FactscribeError:
    cause = str(error).partition("\n")[0]
    return FactscribeError(f"the model in {folder} is damaged: {name}: {cause}")


def _empty_drafter(record: dict[str, Any]) -> TrainedDrafter:
    learned = LearnedData.from_json(record["knowledge"])
    settings = NetworkSettings.among(record["settings"])
    if "t5" in record:
        require_extra("pretrained", "a pretrained model")
        from modeling.pretrained.drafter import T5Drafter

        return T5Drafter.from_json(record["t5"], learned, settings.beam_width)
    vocabulary = Vocabulary(**record["vocabulary"])
    return GraphDrafter(Network(vocabulary, settings), learned)
