"""The GCN paper's encoder: directed, labelled and optionally gated graph convolutions."""

import torch
from torch import Tensor, nn

from modeling.encoders.batch import NodeBatch
from modeling.encoders.encoder import Encoded, NodeEncoder
from modeling.encoders.nodes import Link, Node, NodeGraph, entity_node, one_token_each
from modeling.encoders.settings import NetworkSettings
from modeling.encoders.source import SourceGraph


class Convolution(nn.Module):
    """h'_v = ReLU(sum over neighbours u of g(u, v) (W_d h_u + b_{d,l})), d in {in, out, self}."""

    def __init__(self, input_size: int, settings: NetworkSettings) -> None:
        super().__init__()
        self.gated = settings.gates
        # With gates, a message has one more column: w_d . h_u + beta_{d,l}.
        width = settings.hidden_size + settings.gates
        self.own = nn.Linear(input_size, width)
        self.by_direction = nn.Linear(input_size, 2 * width, bias=False)
        self.by_label = nn.Linear(settings.embedding_size, 2 * width, bias=False)
        nn.init.zeros_(self.by_label.weight)

    def forward(self, nodes: Tensor, labels: Tensor, sources: Tensor, targets: Tensor) -> Tensor:
        """`labels` is (B, L, embedding). The links' ends are one-hot: (B, L, N)."""
        along, against = self.by_direction(nodes).chunk(2, -1)
        bias_along, bias_against = self.by_label(labels).chunk(2, -1)
        incoming = targets.mT @ self._gate(sources @ along + bias_along)
        outgoing = sources.mT @ self._gate(targets @ against + bias_against)
        return torch.relu(self._gate(self.own(nodes)) + incoming + outgoing)

    def _gate(self, messages: Tensor) -> Tensor:
        return messages[..., :-1] * messages[..., -1:].sigmoid() if self.gated else messages


class GraphConvolution(NodeEncoder):
    def __init__(self, settings: NetworkSettings) -> None:
        super().__init__(settings)
        size, depth = settings.hidden_size, settings.layers or 4
        self.connections = settings.connections
        growth = size if self.connections == "dense" else 0
        self.node = nn.Linear(2 * settings.embedding_size, size)
        self.layers = nn.ModuleList(Convolution(size + n * growth, settings) for n in range(depth))
        self.narrow = nn.Linear(size + depth * growth, size) if growth else nn.Identity()

    @classmethod
    def view(cls, source: SourceGraph, settings: NetworkSettings) -> NodeGraph:
        """Each triple's relation is a node, joined to its subject by A0 and its object by A1."""
        nodes: list[Node] = []
        links: list[Link] = []

        def add(node: Node, as_words: bool) -> int:
            first = len(nodes)
            nodes.extend(one_token_each(node) if as_words else [node])
            links.extend(Link(n, n + 1, "<NE>") for n in range(first, len(nodes) - 1))
            return first

        entities = [add(entity_node(source, place), settings.word_nodes) for place in source.places]
        for edge in source.edges:
            words = source.predicate_tokens(edge)
            relation = add(Node(words, words), settings.word_nodes)
            links.append(Link(relation, entities[edge.subject], "<A0>"))
            links.append(Link(relation, entities[edge.object], "<A1>"))
        return NodeGraph(nodes, tuple(links))

    def forward(self, batch: NodeBatch, embed: nn.Module) -> Encoded:
        tokens = embed(batch.tokens)
        # A node is its label beside the sum of its features.
        nodes = self.node(torch.cat([tokens[:, :, 0], tokens[:, :, 1:].sum(2)], -1))
        labels, (sources, targets) = embed(batch.labels), batch.incidence()
        for layer in self.layers:
            output = self.dropout(layer(nodes, labels, sources, targets))
            if self.connections == "dense":
                nodes = torch.cat([nodes, output], -1)
            else:
                nodes = nodes + output if self.connections == "residual" else output
        return Encoded(self.narrow(nodes), batch.mask)
