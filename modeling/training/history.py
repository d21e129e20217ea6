"""What a training leaves in its folder besides the model."""

from typing import Any

from modeling.model_folder import FORMAT_VERSION
from modeling.storage import files

TRAINING, CHECKPOINT = "training.json", "checkpoint.safetensors"


def save_history(folder: str, summary: dict[str, Any], history: list[dict[str, Any]]) -> None:
    """The last step of a training, which frees its checkpoint."""
    record = {"format_version": FORMAT_VERSION, **summary, "history": history}
    files.write_json(files.join(folder, TRAINING), record)
    files.remove(files.join(folder, CHECKPOINT))
