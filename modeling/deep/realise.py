"""A trained realiser, and the folder in which it works alone."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass

from modeling.decoding.network import Network
from modeling.decoding.search import search_freely
from modeling.deep.sentences import text_of
from modeling.deep.views import as_text, view_for
from modeling.encoders.settings import NetworkSettings
from modeling.encoders.vocabulary import Vocabulary
from modeling.errors import FactscribeError
from modeling.kg.deep import DEEP_GRAPHS, DeepGraph
from modeling.model_folder import load_weights, save_weights
from modeling.storage import files
from modeling.storage.inventory import verify

FORMAT_VERSION = 1
_RECORD = "realiser.json"
_GRAPHS_AT_ONCE = 32


@dataclass(frozen=True)
class Realiser:
    network: Network
    features: bool

    def realise(self, graphs: Sequence[DeepGraph], beam_width: int = 0) -> list[str]:
        settings, texts = self.network.settings, [""] * len(graphs)
        view = view_for(settings.encoder)
        by_size = sorted(range(len(graphs)), key=lambda number: len(graphs[number].nodes))
        for start in range(0, len(graphs), _GRAPHS_AT_ONCE):
            batch = {number: graphs[number] for number in by_size[start : start + _GRAPHS_AT_ONCE]}
            views = [view(graph, self.features) for graph in batch.values()]
            # Function words and punctuation have no nodes.
            limits = [2 * len(graph.nodes) + 10 for graph in batch.values()]
            found = search_freely(self.network, views, limits, beam_width or settings.beam_width)
            for (number, graph), drafts in zip(batch.items(), found, strict=True):
                tokens, _ = max(drafts, key=lambda draft: draft[1] / (len(draft[0]) + 1))
                texts[number] = text_of(tokens, graph)
        return texts

    def save(self, folder: str) -> None:
        save_weights(self.network, folder)
        record = {
            "format_version": FORMAT_VERSION,
            "settings": asdict(self.network.settings),
            "features": self.features,
            "vocabulary": asdict(self.network.vocabulary),
        }
        files.write_json(files.join(folder, _RECORD), record)

    @classmethod
    def load(cls, folder: str) -> "Realiser":
        verify(folder)
        try:
            record = files.read_versioned_json(files.join(folder, _RECORD), FORMAT_VERSION)
            settings = NetworkSettings.among(record["settings"])
            network = Network(Vocabulary(**record["vocabulary"]), settings)
            load_weights(network, folder)
            return cls(network, record["features"])
        except (FileNotFoundError, KeyError, TypeError, RuntimeError) as error:
            cause = str(error).partition("\n")[0]
            raise FactscribeError(f"{folder} holds no whole realiser: {cause}") from error


def read_split(deep_graphs: str, split: str) -> tuple[list[DeepGraph], list[str]]:
    rows = [row for row in DEEP_GRAPHS.rows(deep_graphs) if row["split"] == split]
    return [DeepGraph.from_row(row) for row in rows], [row["text"] for row in rows]


def realise_split(
    model: str, deep_graphs: str, split: str
) -> tuple[list[str], list[str], list[str]]:
    """For each graph: itself as text, the output with its names restored, and the raw reference."""
    graphs, references = read_split(deep_graphs, split)
    return [as_text(graph) for graph in graphs], Realiser.load(model).realise(graphs), references
