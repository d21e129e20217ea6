"""A trained model, and the folder in which it works alone."""

from dataclasses import asdict, dataclass, replace

from safetensors import SafetensorError
from safetensors import torch as tensors

from modeling.decoding.network import Network
from modeling.encoders.vocabulary import Vocabulary
from modeling.errors import FactscribeError
from modeling.patterns.wordings import Wordings
from modeling.storage import files
from modeling.training.settings import ModelSettings
from modeling.writing.composer import Composer
from modeling.writing.knowledge import Knowledge
from modeling.writing.neural import NeuralDrafter

FORMAT_VERSION = 1
_RECORD = "model.json"
_WEIGHTS = "weights.safetensors"


@dataclass(frozen=True)
class Model:
    settings: ModelSettings
    vocabulary: Vocabulary
    knowledge: Knowledge
    network: Network

    def composer(self, wordings: Wordings) -> Composer:
        drafter = NeuralDrafter(
            self.network.eval(), self.vocabulary, self.knowledge, self.settings.beam_width
        )
        return Composer(self.knowledge, drafter, wordings)

    def save(self, folder: str) -> None:
        weights = {name: value.cpu() for name, value in self.network.state_dict().items()}
        files.write_bytes(files.join(folder, _WEIGHTS), tensors.save(weights))
        record = {
            "format_version": FORMAT_VERSION,
            "settings": asdict(replace(self.settings, start_from=None)),
            "vocabulary": asdict(self.vocabulary),
            "knowledge": self.knowledge.to_json(),
        }
        files.write_json(files.join(folder, _RECORD), record)

    @classmethod
    def load(cls, folder: str) -> "Model":
        for name in (_RECORD, _WEIGHTS):
            if not files.exists(files.join(folder, name)):
                raise FactscribeError(f"{folder} is not a model folder: it has no {name}")
        record = files.read_versioned_json(files.join(folder, _RECORD), FORMAT_VERSION)
        try:
            settings = ModelSettings(**record["settings"])
            vocabulary = Vocabulary(**record["vocabulary"])
            network = Network(vocabulary, settings)
            network.load_state_dict(tensors.load(files.read_bytes(files.join(folder, _WEIGHTS))))
            return cls(settings, vocabulary, Knowledge.from_json(record["knowledge"]), network)
        except (KeyError, TypeError, RuntimeError, SafetensorError) as error:
            cause = str(error).partition("\n")[0]
            raise FactscribeError(f"the model in {folder} is damaged: {cause}") from error
