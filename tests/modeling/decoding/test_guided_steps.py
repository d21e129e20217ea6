import torch

from modeling import Graph
from modeling.decoding.guided_steps import GuidedSteps
from modeling.decoding.progress import Agenda
from modeling.decoding.search import Steps
from modeling.encoders.source import SourceGraph
from modeling.encoders.vocabulary import FIRST_TAG, FIRST_WORD, START
from modeling.planning.plan import Plan
from modeling.training.seq2seq import untrained_network
from modeling.training.settings import ModelSettings
from modeling.writing.drafting.outline import Outline

SETTINGS = ModelSettings(embedding_size=8, hidden_size=12, min_word_count=1)
WIDTH = 2


def source_of(triples):
    graph = Graph.of(triple.split() for triple in triples.split(", "))
    outline = Outline.of(graph, Plan((graph.terms,)))
    return SourceGraph.of(outline, {}, SETTINGS)


@torch.no_grad()
def test_it_scores_as_the_trained_decoder_while_beams_move_and_graphs_finish():
    torch.manual_seed(1)
    views = [source_of(triples) for triples in ("A p B", "C q D, D r E, C s F", "G t H, G u I")]
    network = untrained_network([(view, ["is", "of"]) for view in views], SETTINGS).eval()
    for weight in network.parameters():
        weight.normal_(std=0.4)
    quick, plain = GuidedSteps(network, views, WIDTH), Steps(network, views)
    agenda = Agenda.of([view.outline for view in views], network.device)
    tokens = torch.full((3, 1), START)
    for rows, written in [
        ([0, 0, 1, 1, 2, 2], [FIRST_TAG, FIRST_WORD] * 3),
        ([1, 0, 2, 2, 5, 4], [FIRST_WORD, FIRST_TAG + 1] * 3),
        ([3, 2, 4, 5], [FIRST_TAG + 2, network.vocabulary.writable - 1] * 2),
        ([3, 3], [START, START]),
    ]:
        rows = torch.tensor(rows)
        tokens, agenda = tokens[rows], Agenda(*(values[rows] for values in agenda))
        step = tokens, rows, agenda.named(tokens)[:, -1:]
        assert torch.allclose(quick(*step), plain(*step), atol=1e-5)
        tokens = torch.cat([tokens, torch.tensor(written).unsqueeze(1)], 1)
