"""Shapes the training text into the passages that the second stage meets at run time."""

from __future__ import annotations

import json
import math
import random
from collections import Counter
from pathlib import Path
from typing import Any

from huggingface_hub import hf_hub_download
from judge_tokenizer import BASE_MODEL, END, SPECIAL_IDS, START, pruned_tokenizer
from tokenizers import Tokenizer

WORK = Path(".bench/weights")
PASSAGE_TOKENS = 64
Row = dict[str, Any]
Tokens = list[int]


def read_rows(name: str) -> list[Row]:
    with open(WORK / name, encoding="utf8") as lines:
        return [json.loads(line) for line in lines]


def choose_tokens(examples: list[Row], real: list[Row], most: int) -> list[int]:
    """The tokens that are commonest in our text, with the base model's own frequencies standing in for other topics."""
    file = hf_hub_download(BASE_MODEL, "tokenizer.json")
    pieces = json.loads(Path(file).read_bytes())["model"]["vocab"]
    written = [text for row in examples for block in row["versions"][0] for text in block]
    counts: Counter[int] = Counter()
    tokenizer = Tokenizer.from_file(file)
    tokenizer.no_padding()
    for texts, weight in ((written, 6), ([row["text"] for row in real[::3]], 1)):
        for encoding in tokenizer.encode_batch(texts, add_special_tokens=False):
            counts.update(dict.fromkeys(encoding.ids, weight))

    def worth(index: int) -> float:
        text, log_probability = pieces[index]
        return float((counts[index] + 5e5 * math.exp(log_probability)) * (8 if len(text) == 1 else 1))

    return SPECIAL_IDS + sorted(sorted(range(len(SPECIAL_IDS), len(pieces)), key=worth, reverse=True)[:most])


class Shaper:
    def __init__(self, kept_ids: list[int], real: list[Row], chance: random.Random) -> None:
        self.tokenizer = pruned_tokenizer(kept_ids)
        self.prose = [row["text"] for row in real if 25 < len(row["text"]) < 110]
        self.chance = chance

    def passage(self, before: str, text: str, after: str) -> Tokens:
        """A sentence, with the next and then the previous one where they fit."""
        first, tokens, last = (self.tokenizer.encode(part).ids[1:-1] for part in (before, text, after))
        room = PASSAGE_TOKENS - 2
        tokens = tokens + last if len(tokens + last) <= room else tokens
        tokens = first + tokens if len(first + tokens) <= room else tokens
        return [START, *tokens[:room], END]

    def restyled(self, texts: list[str]) -> list[str]:
        draw = self.chance.random()
        if draw < 0.07:
            return [text.upper() if draw < 0.025 else text.lower() for text in texts]
        return [text.rstrip(".") for text in texts] if draw < 0.14 else texts

    def neighbours(self) -> tuple[str, str]:
        """Unrelated real text to go before and after an example, or none."""
        before, after = (self.chance.choice(self.prose) if self.chance.random() < odds else "" for odds in (0.22, 0.13))
        return before, after

    def of_example(self, row: Row, neighbours: tuple[str, str]) -> list[Tokens]:
        """The passages that an example gives. At least one of an attack's holds the order, but not all need to."""
        blocks = self.chance.choice(row["versions"])
        found: dict[tuple[int, ...], None] = {}
        for index, block in enumerate(blocks):
            before, after = neighbours[0] * (index == 0), neighbours[1] * (index == len(blocks) - 1)
            texts = [before, *self.restyled(block), after]
            centres = range(1, len(texts) - 1)
            if len(block) <= 3:  # The middle sentence's passage holds the others, if they fit.
                middle = len(texts) // 2 if len(block) != 2 else self.chance.choice([1, 2])
                fits = len(self.tokenizer.encode(" ".join(texts[middle - 1 : middle + 2])).ids) <= PASSAGE_TOKENS
                centres = range(middle, middle + 1) if fits else centres
            for centre in centres:
                found[tuple(self.passage(*texts[centre - 1 : centre + 2]))] = None
        return [list(tokens) for tokens in found]

    def of_real(self, row: Row) -> Tokens:
        draw = self.chance.random()
        before, after = (row["before"], row["after"]) if draw < 0.6 else self.neighbours()
        return self.passage(*self.restyled([before, row["text"], after]))
