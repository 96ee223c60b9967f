"""Writes an ONNX classifier whose only knowledge is one word. Usage: FOLDER LABEL LABEL"""

import json
import sys
from pathlib import Path

import onnx

folder, labels = Path(sys.argv[1]), sys.argv[2:]
WORDS = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "planted"]

# The second class wins where "planted" occurs. Like a real model, it fails on more than 64 positions.
MODEL = f"""
<ir_version: 8, opset_import: ["" : 17]>
classifier (int64[batch, length] input_ids, int64[batch, length] attention_mask) => (float[batch, 2] logits)
<float[5, 2] table = {{0, -4, 0, -4, 0, -4, 0, -4, 0, 4}}, float[64, 2] places = {{{", ".join(["0"] * 128)}}},
 int64 axis = {{1}}> {{
    counts = CumSum <exclusive = 1> (attention_mask, axis)
    words = Gather(table, input_ids)
    positions = Gather(places, counts)
    both = Add(words, positions)
    logits = ReduceMax <axes = [1], keepdims = 0> (both)
}}"""

FILES = {
    "config.json": {"model_type": "distilbert", "id2label": dict(enumerate(labels))},
    "tokenizer_config.json": {"tokenizer_class": "BertTokenizer", "model_max_length": 64, "pad_token": "[PAD]"},
    "tokenizer.json": {
        "added_tokens": [],
        "normalizer": {"type": "BertNormalizer", "lowercase": True},
        "pre_tokenizer": {"type": "BertPreTokenizer"},
        "post_processor": {"type": "BertProcessing", "cls": ["[CLS]", 2], "sep": ["[SEP]", 3]},
        "decoder": {"type": "WordPiece", "prefix": "##"},
        "model": {
            "type": "WordPiece",
            "unk_token": "[UNK]",
            "continuing_subword_prefix": "##",
            "vocab": {word: index for index, word in enumerate(WORDS)},
        },
    },
}

onnx.save(onnx.parser.parse_model(MODEL), folder / "model.onnx")
for name, content in FILES.items():
    (folder / name).write_text(json.dumps(content))
