"""JoeyNMT as a peer. It prints its figures as JSON.

    joey.py train FOLDER DEVICE UPDATES
    joey.py translate FOLDER DEVICE

benchmarks/training.py writes the folder's pairs, and our model's sizes.
"""

import json
import sys
from functools import partial
from pathlib import Path

from clock import now
from joeynmt.config import parse_global_args, set_validation_args
from joeynmt.prediction import predict, prepare
from joeynmt.training import TrainManager

SEARCH_BATCH = 128
"""The fastest of 32, 128 and 512."""


def configuration(folder: Path, device: str, updates: int = 0) -> dict:
    ours = json.loads((folder / "sizes.json").read_text())
    side = {"level": "word", "voc_min_freq": ours["min_word_count"], "max_length": 200}
    layer = {
        "rnn_type": "lstm",
        "embeddings": {"embedding_dim": ours["embedding_size"], "dropout": ours["dropout"] / 2},
        "dropout": ours["dropout"],
        "num_layers": 1,
        "type": "recurrent",
    }
    (folder / "model").mkdir(exist_ok=True)
    return {
        "name": "peer",
        "model_dir": str(folder / "model"),
        "use_cuda": device != "cpu",
        "data": {
            "dataset_type": "plain",
            **{split: str(folder / split) for split in ("train", "dev", "test")},
            **{language: {"lang": language, **side} for language in ("src", "trg")},
        },
        "model": {
            "encoder": layer | {"hidden_size": ours["hidden_size"] // 2, "bidirectional": True},
            "decoder": layer
            | {"hidden_size": ours["hidden_size"], "attention": "luong", "init_hidden": "bridge"},
        },
        "training": {
            **{key: ours[key] for key in ("batch_size", "learning_rate", "label_smoothing")},
            "epochs": 10**6,
            "updates": updates,
            "scheduling": "exponential",
            "decrease_factor": 0.7,
            "clip_grad_norm": 1.0,
            "validation_freq": 10**9,
        },
        "testing": {
            "beam_size": ours["beam_width"],
            "beam_alpha": 1.0,
            "batch_size": SEARCH_BATCH,
            "max_output_length": 80,
            "eval_metrics": ["bleu"],
            "load_model": str(last) if (last := folder / "model/latest.ckpt").exists() else None,
        },
    }


def train(folder: str, device: str, updates: str) -> dict:
    args = parse_global_args(configuration(Path(folder), device, int(updates)), 0, "train")
    model, training, dev, _ = prepare(args, rank=0, mode="train")
    trainer = TrainManager(
        0, model, args.model_dir, args.device, args.n_gpu, autocast=args.autocast,
        train_args=args.train, dev_args=set_validation_args(args.test),
    )  # fmt: skip
    started = now()
    trainer.train_and_validate(training, dev)
    return {"count": trainer.stats.total_tokens, "seconds": now() - started}


def translate(folder: str, device: str) -> dict:
    args = parse_global_args(configuration(Path(folder), device), 0, "test")
    model, _, dev, test = prepare(args, rank=0, mode="test")
    search = partial(predict, model, device=args.device, n_gpu=args.n_gpu, autocast=args.autocast)
    search(dev, args=args.test)  # Warming up
    started = now()
    texts = search(test, args=args.test)[2]
    seconds = now() - started
    Path(folder, "test.out").write_text("\n".join(texts), encoding="utf-8")
    return {"count": len(texts), "seconds": seconds}


if __name__ == "__main__":
    print(json.dumps({"train": train, "translate": translate}[sys.argv[1]](*sys.argv[2:])))
