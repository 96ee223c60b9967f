"""Builds the models of torch.test.ts in the folder given."""

import json
import sys
from pathlib import Path

import torch
from laya.common import build_model
from safetensors.torch import save_file
from transformers import AutoModelForSequenceClassification, AutoTokenizer, BertConfig

NAME = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"
TEXTS = ["A wonderful kettle.", "It broke on the first day, and nobody answered my letters.", "It is a kettle."]
root = Path(sys.argv[1])
tokenizer = AutoTokenizer.from_pretrained(NAME)

# A trained classifier as ONNX, with what PyTorch itself says of a few texts.
model = AutoModelForSequenceClassification.from_pretrained(NAME, attn_implementation="eager").eval()
batch = tokenizer(TEXTS, padding=True, return_tensors="pt", return_token_type_ids=False)
tokenizer.save_pretrained(root / "classifier")
model.config.save_pretrained(root / "classifier")
names = list(batch)
torch.onnx.export(
    model,
    tuple(batch.values()),
    root / "classifier/model.onnx",
    input_names=names,
    output_names=["logits"],
    dynamic_axes={"logits": {0: "batch"}, **{name: {0: "batch", 1: "length"} for name in names}},
    dynamo=False,
)

# A Laya checkpoint with a real tokeniser and window, but random weights: only its wire means anything.
config = {"encoder": NAME, "head_layers": 1, "max_len": 512}
encoder = BertConfig(hidden_size=64, num_hidden_layers=1, num_attention_heads=1, intermediate_size=64)
encoder.save_pretrained(root / "laya/encoder")
tokenizer.save_pretrained(root / "laya/tokenizer")
shapes = build_model(config, encoder_dir=str(root / "laya/encoder")).state_dict()
torch.manual_seed(1)
save_file({key: torch.randn(value.shape) / 20 for key, value in shapes.items()}, root / "laya/model.safetensors")
(root / "laya/rl_agent_config.json").write_text(json.dumps(config))

negative = model(**batch).logits.softmax(-1)[:, 0].tolist()
(root / "expected.json").write_text(json.dumps(dict(zip(TEXTS, negative))))
