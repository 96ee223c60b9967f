"""Distils the gate from the answers that ask_judge.py saved, and writes gate.bin."""

from __future__ import annotations

import random
import time
from typing import NamedTuple

import torch
from encoder import Judge
from gate import Gate
from judge_tokenizer import END
from passages import WORK, Shaper, Tokens, read_rows
from torch import Tensor, nn
from torch.nn import functional

SEED = 42
WIDTH, DEPTH = 64, 2
EPOCHS, BATCH, RATE, TOKEN_DROPOUT = 4, 64, 2e-3, 0.1
# The gate also learns to predict the second stage's mean state after this layer, which says more than one number.
HINT_LAYER = 6
# The second stage is slow to ask, so each epoch adds this many written and as many real passages by their labels.
LABELLED = 10_000
ATTACK, HARMLESS = 3.0, -3.2
FLOOR, WEB_PAGE_FLOOR = -6.5, -9
# In the judge's log-odds. The least, in quarters, that lost no detection among half of the development attacks.
MARGIN = 2.25


class Lesson(NamedTuple):
    tokens: Tokens
    logit: float
    # The row of its hint, if the second stage was asked.
    hint: int = -1


def read_answers() -> tuple[list[Lesson], Tensor]:
    files = [torch.load(file) for file in sorted((WORK / "answers").iterdir())]
    answers = [pair for file in files for pair in zip(file["passages"], file["logits"].tolist())]
    hints = torch.cat([file["means"][:, HINT_LAYER - 1] for file in files]).float()
    lessons = [Lesson(tokens, logit, row) for row, (tokens, logit) in enumerate(answers)]
    return lessons, (hints - hints.mean(0)) / hints.std(0)


def labelled(kept_ids: list[int], chance: random.Random) -> tuple[list[Lesson], list[Lesson]]:
    """Written and real passages. An attack of several passages is left out, since not all need hold the order."""
    rows = [row for row in read_rows("real.jsonl") if row["first"] > WEB_PAGE_FLOOR]
    shaper = Shaper(kept_ids, rows, chance)
    written: list[Lesson] = []
    for row in read_rows("examples.jsonl"):
        for _ in range(1 if row["kind"] == "composed" else 2):
            passages = shaper.of_example(row, shaper.neighbours())
            if len(passages) == 1 or not row["injected"]:
                written += [Lesson(tokens, ATTACK if row["injected"] else HARMLESS) for tokens in passages]
    suspected = [row for row in rows if row["first"] > FLOOR or row["kind"] == "web-page"]
    return written, [Lesson(shaper.passage(row["before"], row["text"], row["after"]), HARMLESS) for row in suspected]


def batches_of(lessons: list[Lesson], chance: random.Random) -> list[list[Lesson]]:
    """Passages of like length share a batch, so that little of it is padding."""
    lessons = sorted(lessons, key=lambda lesson: len(lesson.tokens) + 4 * chance.random())
    batches = [lessons[first : first + BATCH] for first in range(0, len(lessons), BATCH)]
    chance.shuffle(batches)
    return batches


def main() -> None:
    torch.set_num_threads(1)
    torch.backends.mkldnn.enabled = False
    torch.manual_seed(SEED)
    chance = random.Random(SEED)
    judge = Judge.load(WORK / "judge")
    answers, hints = read_answers()
    written, real = labelled(judge.kept_ids, chance)
    gate, guess_hint = Gate(judge.bert, WIDTH, DEPTH), nn.Linear(2 * WIDTH, hints.shape[1])
    learnt = [each for each in (*gate.parameters(), *guess_hint.parameters()) if each.requires_grad]
    optimizer = torch.optim.AdamW(learnt, weight_decay=0.1, fused=True)

    for epoch in range(EPOCHS):
        batches = batches_of(answers + chance.sample(written, LABELLED) + chance.sample(real, LABELLED), chance)
        for index, batch in enumerate(batches):
            progress = (epoch + index / len(batches)) / EPOCHS
            optimizer.param_groups[0]["lr"] = RATE * min(0.02 + progress / 0.05, 1 - progress)
            passages, wanted, rows = zip(*batch)
            logits, pooled = gate(
                [[t for t in each if t <= END or chance.random() > TOKEN_DROPOUT] for each in passages]
            )
            loss = functional.binary_cross_entropy_with_logits(logits, torch.tensor(wanted).sigmoid())
            asked = torch.tensor(rows)
            loss = loss + ((guess_hint(pooled) - hints[asked]) ** 2 * (asked >= 0)[:, None]).mean()
            loss.backward()
            optimizer.step()
            optimizer.zero_grad()
        print(f"Epoch {epoch + 1} of {EPOCHS}, {time.process_time():.0f} s", flush=True)
    (WORK / "gate.bin").write_bytes(gate.export(MARGIN))


if __name__ == "__main__":
    main()
