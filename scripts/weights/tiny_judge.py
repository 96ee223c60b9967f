"""Writes a tiny seeded judge and gate for the tests, with Hugging Face's tokens and PyTorch's results for texts."""

import json
import random
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import torch
from export_judge import export
from gate import Gate
from judge_tokenizer import kept_pieces, pruned_tokenizer
from transformers import BertConfig, BertModel

# Latin with controls, combining marks, Cyrillic, Arabic, Devanagari, spaces and signs, kana, wide forms, emoji.
RANGES = [(0, 0x180), (0x300, 0x310), (0x410, 0x450), (0x620, 0x650), (0x900, 0x950), (0x2000, 0x2030)]
RANGES += [(0x3040, 0x30A0), (0xFF00, 0xFF60), (0x1F600, 0x1F610)]

random.seed(42)
torch.manual_seed(42)
everything = [text for text, _ in kept_pieces(list(range(250_001)))]
kept_ids = [index for index, text in enumerate(everything) if index < 1200 or text in "abcdefghijklmnopqrstuvwxyz😂"]
pieces = [everything[index] for index in kept_ids]
shape = {"hidden_size": 32, "num_attention_heads": 2, "intermediate_size": 48, "num_hidden_layers": 2}
model = BertModel(BertConfig(vocab_size=len(kept_ids), **shape), add_pooling_layer=False).eval().requires_grad_(False)
for name, parameter in model.named_parameters():
    parameter.normal_(float(name.endswith("LayerNorm.weight")), 1 if "word" in name else 0.15)
weight = torch.randn(32) / 4


def fragment() -> str:
    character = chr(random.randrange(*random.choice(RANGES)))
    return random.choices([random.choice(pieces), character, " ", "<s>"], [12, 4, 2, 0.2])[0]


tokenizer = pruned_tokenizer(kept_ids)
cases = []
for length in range(60):
    text = "".join(fragment() for _ in range(length))
    ids = tokenizer.encode(text).ids
    logit = model(torch.tensor([ids])).last_hidden_state[0].mean(0) @ weight + 0.5
    split = " ".join(pieces[index].strip() for index in ids[1:-1])
    cases.append(json.dumps({"text": text, "pieces": split, "logit": round(float(logit), 4)}, ensure_ascii=False))

output = Path(sys.argv[1])
(output / "expected.json").write_text("[\n" + ",\n".join(cases) + "\n]\n", encoding="utf-8")
gate = Gate(model, width=16, depth=2).eval().requires_grad_(False)
gate.unit.weight.normal_(0, 0.5)
estimates, _ = gate([tokenizer.encode(json.loads(case)["text"]).ids for case in cases])
(output / "estimates.json").write_text(json.dumps([round(each, 4) for each in estimates.tolist()]) + "\n")
(output / "gate.bin").write_bytes(gate.export(margin=2))
with TemporaryDirectory() as folder:
    model.save_pretrained(folder)
    Path(folder, "kept_ids.json").write_text(json.dumps(kept_ids))
    Path(folder, "head.json").write_text(json.dumps({"weight": weight.tolist(), "bias": 0.5}))
    for bits in (4, 8):
        (output / f"judge-{bits}.bin").write_bytes(export(Path(folder), bits))
