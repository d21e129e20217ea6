import torch

from modeling import Graph
from modeling.decoding.constraints import Constraints
from modeling.encoders.vocabulary import START, Vocabulary
from modeling.masking.lexicon import Lexicon
from modeling.planning.plan import Plan
from modeling.writing.drafting.outline import Outline

VOCABULARY = Vocabulary.of([".", "in", "is", "owns"], ["unwritten"])
LEXICON = Lexicon(aliases={"Peru": {"adjective": "Peruvian"}})


def test_each_text_is_offered_its_own_words_and_its_entities_in_turn():
    graphs = [Graph.of([("Ada", "owns", "Kiln")]), Graph.of([("Lima", "country", "Peru")])]
    outlines = [Outline.of(graph, Plan((graph.terms,))) for graph in graphs]
    words = [[".", "owns", "unwritten"], [".", "in", "is"]]
    constraints = Constraints(outlines, words, LEXICON, VOCABULARY, torch.device("cpu"))

    def offered(choices, rows, graphs):
        constraints.follow(torch.tensor(choices).view(-1, 1), torch.tensor(rows))
        scores = constraints.shortlisted(torch.zeros(len(rows), VOCABULARY.writable))
        rows = (row.isfinite().nonzero().view(-1).tolist() for row in constraints.in_turn(scores))
        return [
            dict(zip(constraints.tokens(graph, row), row, strict=True))
            for graph, row in zip(graphs, rows, strict=True)
        ]

    ada, lima = offered([START, START], [0, 1], [0, 1])
    assert (set(ada), set(lima)) == ({"ENT-1", ".", "owns"}, {"ENT-1", ".", "in", "is"})
    ada, lima = offered([ada["."], lima["ENT-1"]], [0, 1], [0, 1])
    assert set(ada) == {"ENT-1", ".", "owns"}
    assert set(lima) == {"ENT-1", "ENT-2", "ADJ-2", ".", "in", "is"}
    [lima] = offered([lima["ADJ-2"]], [1], [1])
    assert set(lima) == {"ENT-1", ".", "in", "is"}
    [lima] = offered([lima["."]], [0], [1])
    assert "</s>" in lima
