"""A profile: the sources, and each stage's settings."""

import re
from dataclasses import dataclass, field

from assets.refresh_settings import RefreshSettings
from modeling.comparison.settings import ExperimentSettings
from modeling.deep.settings import DeepSettings
from modeling.embeddings.settings import EmbeddingSettings
from modeling.encoders.registry import trust
from modeling.errors import FactscribeError
from modeling.evaluation.settings import ReportSettings
from modeling.training.settings import ModelSettings
from pipelines.articles import ArticleSettings
from pipelines.cooc_triples import CoocSettings
from pipelines.downloads.settings import DownloadSettings
from pipelines.entity_catalog import CatalogSettings
from pipelines.gkb_dataset import GkbSettings
from pipelines.masked_corpus import CorpusSettings
from pipelines.masked_pairs import MaskingSettings
from pipelines.phrasebook import PhrasebookSettings
from pipelines.pre_triples import PreSettings
from pipelines.runner import RunnerSettings
from pipelines.text_pairs import PairSettings
from pipelines.word_entity_graph import GraphSettings


@dataclass(frozen=True)
class Profile:
    dump: str | None = field(default=None, metadata={"file": True})
    dataset: tuple[str, ...] = field(default=(), metadata={"file": True})
    device: str = "auto"
    download: DownloadSettings = field(default_factory=DownloadSettings)
    refresh: RefreshSettings = field(default_factory=RefreshSettings)
    runner: RunnerSettings = field(default_factory=RunnerSettings)
    articles: ArticleSettings = field(default_factory=ArticleSettings)
    catalog: CatalogSettings = field(default_factory=CatalogSettings)
    corpus: CorpusSettings = field(default_factory=CorpusSettings)
    phrasebook: PhrasebookSettings = field(default_factory=PhrasebookSettings)
    gkb: GkbSettings = field(default_factory=GkbSettings)
    pairs: PairSettings = field(default_factory=PairSettings)
    masking: MaskingSettings = field(default_factory=MaskingSettings)
    cooc: CoocSettings = field(default_factory=CoocSettings)
    pre: PreSettings = field(default_factory=PreSettings)
    graph: GraphSettings = field(default_factory=GraphSettings)
    embeddings: EmbeddingSettings = field(default_factory=EmbeddingSettings)
    model: ModelSettings = field(default_factory=ModelSettings)
    report: ReportSettings = field(default_factory=ReportSettings)
    deep: DeepSettings = field(default_factory=DeepSettings)
    experiments: ExperimentSettings = field(default_factory=ExperimentSettings)

    def __post_init__(self) -> None:
        trust(self.model.encoder)
        # Training would refuse it too, but only after the corpus is built.
        if not re.fullmatch(r"auto|cpu|cuda(:\d+)?", self.device):
            raise FactscribeError(f"device must be auto, cpu, cuda or cuda:N, not {self.device!r}")
