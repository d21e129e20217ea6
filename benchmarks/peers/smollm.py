"""SmolLM2-360M-Instruct as a peer. It prints its texts and their CPU seconds as JSON.

It gets an instruction and three examples, and decodes greedily. To be fair to its speed, the
examples are read only once, and graphs of like length share a batch.
"""

import copy
import json
import sys
import time
from pathlib import Path

import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

MODEL = "HuggingFaceTB/SmolLM2-360M-Instruct"
BATCH_SIZE = 10
SPARE_TOKENS = 40
"""A text may be this much longer than the longest list of facts in its batch."""
INSTRUCTION = (
    "You turn facts into a short paragraph of fluent English for a reference work. Each fact is "
    "written as subject | property | value. State every fact, and add nothing that is not given."
)
EXAMPLES = {
    "Orla Brandt | type | person\n"
    "Orla Brandt | gender | female\n"
    "Orla Brandt | occupation | architect\n"
    "Orla Brandt | birthDate | 1931-04-09\n"
    "Orla Brandt | birthPlace | Aarhus\n"
    "Orla Brandt | award received | Eckersberg Medal [time: 1974]": (
        "Orla Brandt is an architect who was born in Aarhus on April 9, 1931. "
        "She received the Eckersberg Medal in 1974."
    ),
    "Harbour at Dusk | type | oil painting\n"
    "Harbour at Dusk | creator | Tomas Weil\n"
    "Harbour at Dusk | inception | 1902\n"
    "Harbour at Dusk | collection | Lindau Gallery": (
        "Harbour at Dusk is an oil painting made by Tomas Weil in 1902. "
        "It is in the collection of the Lindau Gallery."
    ),
    "Kestrel Bridge | crosses | River Tarn\n"
    "Kestrel Bridge | length | 412 metres\n"
    "River Tarn | country | France\n"
    "Vialis | operates | Kestrel Bridge": (
        "Kestrel Bridge is 412 metres long and crosses the River Tarn in France. "
        "It is operated by Vialis."
    ),
}


class Model:
    def __init__(self) -> None:
        has_bfloat16 = torch.cpu.get_capabilities().get("avx512_bf16")
        dtype = torch.bfloat16 if has_bfloat16 else torch.float32
        self.tokenizer = AutoTokenizer.from_pretrained(MODEL)
        self.network = AutoModelForCausalLM.from_pretrained(MODEL, dtype=dtype)
        self.chat = [{"role": "system", "content": INSTRUCTION}]
        for facts, text in EXAMPLES.items():
            self.chat += [{"role": "user", "content": facts}]
            self.chat += [{"role": "assistant", "content": text}]
        self.opening = self.tokenizer.apply_chat_template(self.chat)["input_ids"]
        self.read = self.network(torch.tensor([self.opening])).past_key_values

    def request(self, facts: str) -> list[int]:
        chat = [*self.chat, {"role": "user", "content": facts}]
        whole = self.tokenizer.apply_chat_template(chat, add_generation_prompt=True)
        return whole["input_ids"][len(self.opening) :]

    def write(self, requests: list[list[int]]) -> list[str]:
        longest, pad = max(map(len, requests)), self.tokenizer.pad_token_id
        gaps = [longest - len(request) for request in requests]
        tokens = [self.opening + [pad] * gap + r for gap, r in zip(gaps, requests, strict=True)]
        mask = [[1] * len(self.opening) + [0] * gap + [1] * (longest - gap) for gap in gaps]
        read = copy.deepcopy(self.read)
        read.batch_repeat_interleave(len(requests))
        written = self.network.generate(
            torch.tensor(tokens),
            attention_mask=torch.tensor(mask),
            cache=read,
            do_sample=False,
            max_new_tokens=longest + SPARE_TOKENS,
        )
        return self.tokenizer.batch_decode(written[:, len(tokens[0]) :], skip_special_tokens=True)


@torch.inference_mode()
def write(prompts: list[str]) -> dict:
    model, started = Model(), time.process_time()
    requests = {prompt: model.request(prompt) for prompt in prompts}
    ordered, texts = sorted(requests, key=lambda prompt: len(requests[prompt])), {}
    for start in range(0, len(ordered), BATCH_SIZE):
        batch = ordered[start : start + BATCH_SIZE]
        texts.update(zip(batch, model.write([requests[prompt] for prompt in batch]), strict=True))
    return {"count": len(texts), "seconds": time.process_time() - started, "texts": texts}


if __name__ == "__main__":
    print(json.dumps(write(json.loads(Path(sys.argv[1]).read_text()))))
