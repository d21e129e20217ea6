"""T5-small under CTranslate2 in int8, as a peer. It prints its figures as JSON.

Its speed depends on how many pieces it writes and not on its weights, so the public model is made
to write as many as Factscribe's texts have: in each batch, as many as the shortest.
"""

import json
import sys
from pathlib import Path

import ctranslate2
from clock import now
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

MODEL = "google-t5/t5-small"
BATCH_SIZE = 32


def convert(work: str) -> None:
    if not (folder := Path(work, "t5-int8")).exists():
        ctranslate2.converters.TransformersConverter(MODEL).convert(
            str(folder), quantization="int8"
        )


def translate(work: str, device: str, cores: str) -> dict:
    tokenizer = Tokenizer.from_file(hf_hub_download(MODEL, "tokenizer.json"))
    translator = ctranslate2.Translator(
        f"{work}/t5-int8", device, compute_type="int8", intra_threads=int(cores)
    )
    inputs = sorted(
        (len(tokenizer.encode(text).ids) - 1, tokenizer.encode(prompt).tokens)
        for prompt, text in json.loads(Path(work, "t5-inputs.json").read_text())
    )
    translator.translate_batch([inputs[0][1]], max_decoding_length=5)  # Warming up
    started = now()
    for start in range(0, len(inputs), BATCH_SIZE):
        lengths, prompts = zip(*inputs[start : start + BATCH_SIZE], strict=True)
        translator.translate_batch(
            prompts, beam_size=5, min_decoding_length=lengths[0], max_decoding_length=lengths[0]
        )
    return {"count": len(inputs), "seconds": now() - started}


if __name__ == "__main__":
    print(json.dumps({"convert": convert, "translate": translate}[sys.argv[1]](*sys.argv[2:])))
