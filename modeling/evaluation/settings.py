"""The settings of `evaluation_report`, `factscribe score` and `factscribe check`."""

from dataclasses import dataclass, field

from modeling.errors import FactscribeError

CODE_VERSION = 4
REFERENCE_METRICS = ("bleu", "meteor", "ter", "chrf")
METRICS = (*REFERENCE_METRICS, "faithfulness")
NLI_MODEL = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"


@dataclass(frozen=True)
class ScoreSettings:
    metrics: tuple[str, ...] = REFERENCE_METRICS
    meteor_jar: str | None = field(default=None, metadata={"file": True})
    """Without it, the jar of the `meteor` extra."""

    def __post_init__(self) -> None:
        for name in self.metrics or ("",):
            if name not in METRICS:
                raise FactscribeError(f"{name!r} is not a metric: choose from {', '.join(METRICS)}")


@dataclass(frozen=True)
class ReportSettings(ScoreSettings):
    """A report always has `bleu` and `faithfulness`, whatever else `metrics` names."""

    shuffled: bool = True
    """Generate once more from shuffled triples, and give that BLEU too."""
    examples: int = 20
    seed: int = 1

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.examples < 0:
            raise FactscribeError("the report's examples cannot be negative")
