"""Rounds a trained second stage and lays it out as src/detectors/builtin/judge/layout.ts reads it.

The folder holds a BertModel as save_pretrained writes it, kept_ids.json (see judge_tokenizer.py) and head.json, which
has the `weight` and `bias` of one linear unit over the mean of the last layer.
build.ts puts the result in a weights file.
"""

import argparse
import json
from pathlib import Path

import numpy as np
from judge_tokenizer import SPECIAL_IDS, kept_pieces
from numpy.typing import ArrayLike, NDArray
from safetensors.numpy import load_file

Floats = NDArray[np.float32]

POSITIONS = 128
ALIGNMENT = 16
# The kernel takes this many outputs at a time, and two inputs of each.
PANEL = 8


def part(values: ArrayLike, kind: str = "<f4") -> bytes:
    data = np.asarray(values).astype(kind).tobytes()
    return data + bytes(-len(data) % ALIGNMENT)


def linear(weight: Floats, bias: Floats) -> bytes:
    """Signed bytes in the kernel's order, then each output's step and bias."""
    outputs, inputs = weight.shape
    steps = np.maximum(np.abs(weight).max(axis=1), 1e-12) / 127
    codes = np.rint(weight / steps[:, None]).reshape(outputs // PANEL, PANEL, inputs // 2, 2)
    return part(codes.transpose(0, 2, 1, 3), "i1") + part(steps) + part(bias)


def layer(tensors: dict[str, Floats], index: int) -> bytes:
    def pair(name: str) -> tuple[Floats, Floats]:
        return tensors[f"encoder.layer.{index}.{name}.weight"], tensors[f"encoder.layer.{index}.{name}.bias"]

    weights, biases = zip(*(pair(f"attention.self.{name}") for name in ("query", "key", "value")))
    return b"".join(
        [
            linear(np.concatenate(weights), np.concatenate(biases)),
            linear(*pair("attention.output.dense")),
            part(pair("attention.output.LayerNorm")),
            linear(*pair("intermediate.dense")),
            linear(*pair("output.dense")),
            part(pair("output.LayerNorm")),
        ]
    )


def embeddings(table: Floats, positions: Floats, bits: int) -> bytes:
    """A number is a level, times its row's scale, times its column's. The columns' means move into the positions."""
    means, columns = table.mean(axis=0), np.maximum(table.std(axis=0), 1e-12)
    values = (table - means) / columns
    if bits == 8:
        rows = np.maximum(np.abs(values).max(axis=1), 1e-12)
        levels = np.linspace(-1, 1, 256)
    else:
        rows = np.maximum(np.sqrt((values**2).mean(axis=1)), 1e-12)
        levels = fitted_levels((values / rows[:, None]).ravel()[::37], 16)
    codes = np.searchsorted((levels[1:] + levels[:-1]) / 2, values / rows[:, None]).astype(np.uint8)
    packed = codes if bits == 8 else codes[:, 0::2] | codes[:, 1::2] << 4
    return part(positions + means) + part(levels) + part(columns) + part(rows) + part(packed, "u1")


def fitted_levels(sample: Floats, count: int) -> NDArray[np.float64]:
    """Lloyd's algorithm: the levels that round the sample with the least squared error."""
    levels = np.linspace(-2.7, 2.7, count)
    for _ in range(30):
        nearest = np.searchsorted((levels[1:] + levels[:-1]) / 2, sample)
        levels = (np.bincount(nearest, sample, count) + levels) / (np.bincount(nearest, minlength=count) + 1)
    return levels


def export(folder: Path, bits: int) -> bytes:
    config, kept_ids, head = (json.loads((folder / f"{n}.json").read_bytes()) for n in ("config", "kept_ids", "head"))
    if (config["hidden_act"], config["layer_norm_eps"]) != ("gelu", 1e-12):
        raise ValueError("The runtime has only hidden_act gelu and layer_norm_eps 1e-12")
    tensors = {name: value.astype(np.float32) for name, value in load_file(folder / "model.safetensors").items()}
    table = tensors["embeddings.word_embeddings.weight"]
    if len(table) != len(kept_ids):
        table = table[kept_ids]

    # The tokenizer searches the pieces in order. The special tokens have no text, so they stay first.
    pieces = kept_pieces(kept_ids)
    texts = ["" if index in SPECIAL_IDS else text for index, (text, _) in enumerate(pieces)]
    order = sorted(range(len(texts)), key=lambda index: texts[index].encode("utf-16-be"))
    units = [texts[index].encode("utf-16-le") for index in order]
    starts = np.cumsum([0, *(len(each) // 2 for each in units)])

    positions = tensors["embeddings.position_embeddings.weight"][:POSITIONS]
    layers = config["num_hidden_layers"]
    shape = [layers, config["hidden_size"], config["num_attention_heads"], config["intermediate_size"]]
    return b"".join(
        [
            part([*shape, len(positions), bits, len(order), starts[-1]], "<u4"),
            part([*np.ravel(head["weight"]), *np.ravel(head["bias"])]),
            part(starts, "<u4"),
            part(np.frombuffer(b"".join(units), "<u2"), "<u2"),
            part([pieces[index][1] for index in order]),
            embeddings(table[order], positions + tensors["embeddings.token_type_embeddings.weight"][0], bits),
            part([tensors["embeddings.LayerNorm.weight"], tensors["embeddings.LayerNorm.bias"]]),
            *(layer(tensors, index) for index in range(layers)),
        ]
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("--bits", type=int, choices=[4, 8], default=4, help="of each number in a token's vector")
    arguments = parser.parse_args()
    print(f"{arguments.output}: {arguments.output.write_bytes(export(arguments.folder, arguments.bits))} bytes")
