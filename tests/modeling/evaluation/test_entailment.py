import pytest
import torch

from modeling.errors import FactscribeError
from modeling.evaluation.entailment import Judge
from modeling.evaluation.entries import Entry, Output
from modeling.evaluation.scoring import score_systems
from modeling.evaluation.settings import ScoreSettings
from modeling.kg.graph import Graph

transformers = pytest.importorskip("transformers")
WORDS = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "oslo"]
ENTRY = Entry(("",), Graph.of([("Ada", "birthPlace", "Oslo"), ("Ada", "employer", "Acme")]))


def tiny_model(folder, labels=("neutral", "ENTAILMENT", "contradiction")):
    """Its weights are set so that a pair is entailed when both of its sides say `Oslo`."""
    config = transformers.BertConfig(
        vocab_size=len(WORDS),
        hidden_size=4,
        num_hidden_layers=1,
        num_attention_heads=1,
        intermediate_size=1,
        id2label=dict(enumerate(labels)),
    )
    network = transformers.BertForSequenceClassification(config).requires_grad_(False)
    for name, weights in network.named_parameters():
        weights.fill_("LayerNorm.weight" in name)
    bert, attention = network.bert, network.bert.encoder.layer[0].attention
    bert.embeddings.word_embeddings.weight[:] = torch.tensor([0, 0, 1, -1])
    bert.embeddings.word_embeddings.weight[-1] = torch.tensor([1, -1, 0, 0])
    # [CLS] attends to itself and to each `Oslo`, so the share of `Oslo` in its state counts them.
    bert.embeddings.word_embeddings.weight[2] = torch.tensor([0, 0, -1, 1])
    attention.self.query.bias[0] = 50
    attention.self.key.weight[0] = torch.tensor([1, 0, -1, 0])
    attention.self.value.weight[:] = torch.eye(4)
    attention.output.dense.weight[:] = 100 * torch.eye(4)
    bert.pooler.dense.weight[0] = torch.tensor([1, 0, 1.5, 0])
    network.classifier.weight[1, 0] = 1
    network.save_pretrained(folder)
    transformers.BertTokenizer({word: n for n, word in enumerate(WORDS)}).save_pretrained(folder)
    return str(folder)


def test_each_triple_of_a_sample_is_judged_against_its_text(tmp_path):
    systems = {"right": [Output("Ada is from Oslo.")] * 3, "wrong": [Output("Ada is here.")] * 3}
    entries = [Entry(ENTRY.references, ENTRY.graph) for _ in range(3)]
    settings = ScoreSettings(("entailment",), nli_model=tiny_model(tmp_path), entailment_entries=2)
    right, wrong = score_systems(systems, entries, settings).values()
    assert right.over(range(3)) == {"entailment": 1 / 2, "all_entailed": 0}
    assert wrong.over(range(3)) == {"entailment": 0, "all_entailed": 0}
    judged = right.statistics["entailment"][:, 1].tolist()
    assert sorted(judged) == [0, 2, 2]
    assert judged == wrong.statistics["entailment"][:, 1].tolist()


def test_a_model_that_cannot_judge_is_refused(tmp_path):
    with pytest.raises(FactscribeError, match="cannot load the NLI model"):
        Judge(str(tmp_path))
    with pytest.raises(FactscribeError, match="no entailment label"):
        Judge(tiny_model(tmp_path, labels=("sad", "happy")))
