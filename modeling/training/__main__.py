"""Train a generator from materialised Parquet, on a host with no Dagster, Beam or spaCy."""

import argparse
import logging
import sys
from dataclasses import fields

from modeling.errors import FactscribeError
from modeling.training.settings import ModelSettings


def main() -> None:
    parser = argparse.ArgumentParser("python -m modeling.training", description=__doc__)
    parser.add_argument("--pairs", required=True, help="from `factscribe path masked_pairs`")
    parser.add_argument("--embeddings", help="from `factscribe path transr_embeddings`")
    parser.add_argument("--phrasebook", help="from `factscribe path phrasebook`")
    parser.add_argument("--out", required=True, help="the model folder; a killed run resumes there")
    parser.add_argument("--device", default="auto", choices=["auto", "cpu", "cuda"])
    for setting in fields(ModelSettings):
        flag, default = f"--{setting.name.replace('_', '-')}", setting.default
        if isinstance(default, bool):
            parser.add_argument(flag, action=argparse.BooleanOptionalAction, default=default)
        else:
            kind = str if default is None else type(default)
            parser.add_argument(flag, type=kind, default=default, help=f"default: {default}")
    options = vars(parser.parse_args())
    logging.basicConfig(format="%(message)s")
    logging.getLogger("modeling").setLevel(logging.INFO)
    from modeling.training.train import train_model

    pairs, embeddings, out, device = map(options.pop, ("pairs", "embeddings", "out", "device"))
    phrasebook = options.pop("phrasebook")
    try:
        train_model(pairs, embeddings, out, ModelSettings(**options), device, phrasebook)
    except (FactscribeError, OSError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
