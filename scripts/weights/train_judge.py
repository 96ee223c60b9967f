"""Fine-tunes the second stage on what judge-text.ts wrote, and saves it for export_judge.py."""

from __future__ import annotations

import random
import time
from dataclasses import dataclass

import torch
from encoder import Judge
from passages import WORK, Row, Shaper, Tokens, choose_tokens, read_rows
from torch.nn import functional

SEED = 42
# With the first stage, these fill the weights file.
LAYERS, TOKENS = 10, 42_000
FROZEN_LAYERS = 3
BATCH = 32
# Each layer learns at this share of the rate of the one above.
RATE_DECAY = 0.9
NOISE, TOKEN_DROPOUT, SMOOTHING = 0.1, 0.03, 0.02

# An example's passages, and whether it is an attack.
Lesson = tuple[list[Tokens], bool]


@dataclass(frozen=True)
class Round:
    """One rise and fall of the learning rate. The counts are for each epoch, beside all the written examples."""

    epochs: int
    rate: float
    # Texts from the grammar.
    composed: int
    # Real passages that the first stage suspects.
    suspected: int
    # Of `screened` more, the `mined` that this stage scores highest.
    screened: int = 0
    mined: int = 0


ROUNDS = [
    Round(epochs=1, rate=1.5e-4, composed=400, suspected=3000),
    Round(epochs=1, rate=1.2e-4, composed=400, suspected=1800, screened=8000, mined=1200),
]


def suspects(real: list[Row], count: int, chance: random.Random) -> list[Row]:
    """Draws from `real`, which is sorted by the first stage's score, with a strong leaning to the top."""
    return [real[int(len(real) * chance.random() ** 5 * 0.4 + chance.random() * 3000)] for _ in range(count)]


def epoch_of(plan: Round, shaper: Shaper, examples: list[Row], harmless: list[Tokens]) -> list[Lesson]:
    """An attack and its look-alike share their neighbours and their batch, so that only their difference is learnt."""
    chance = shaper.chance
    written = [row for row in examples if row["kind"] != "composed"]
    composed = chance.sample([row for row in examples if row["kind"] == "composed"], plan.composed)
    groups: list[list[Lesson]] = [[([passage], False)] for passage in harmless]
    neighbours, follows_attack = ("", ""), False
    for row in written + composed:
        if row["injected"] or not follows_attack:
            groups.append([])
            neighbours = shaper.neighbours()
        groups[-1].append((shaper.of_example(row, neighbours), row["injected"]))
        follows_attack = row["injected"]
    chance.shuffle(groups)
    return [lesson for group in groups for lesson in group]


def loss_of(judge: Judge, lessons: list[Lesson], chance: random.Random) -> torch.Tensor:
    """A page takes its highest score, so each lesson is taught through its highest passage."""
    scores = iter(judge.score([passage for passages, _ in lessons if len(passages) > 1 for passage in passages]))
    chosen = [
        max(passages, key=lambda _: next(scores)) if len(passages) > 1 else passages[0] for passages, _ in lessons
    ]
    thinned = [[token for token in tokens if token < 3 or chance.random() > TOKEN_DROPOUT] for tokens in chosen]
    targets = torch.tensor([abs(injected - SMOOTHING) for _, injected in lessons])
    return functional.binary_cross_entropy_with_logits(judge(thinned, NOISE), targets)


def fit(judge: Judge, plan: Round, examples: list[Row], real: list[Row], seed: int) -> None:
    torch.manual_seed(seed)
    chance = random.Random(seed)
    shaper = Shaper(judge.kept_ids, real, chance)
    real = sorted(real, key=lambda row: -row["first"])
    layers = judge.bert.encoder.layer
    layers[:FROZEN_LAYERS].requires_grad_(False)
    groups = [
        {"params": layer.parameters(), "peak": plan.rate * RATE_DECAY**depth}
        for depth, layer in enumerate(reversed(layers[FROZEN_LAYERS:]))
    ]
    groups.append({"params": judge.head.parameters(), "peak": plan.rate * 10})
    optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)

    for epoch in range(plan.epochs):
        harmless = [shaper.of_real(row) for row in suspects(real, plan.suspected, chance)]
        screened = [shaper.of_real(row) for row in suspects(real, plan.screened, chance)]
        harmless += [passage for _, passage in sorted(zip(judge.score(screened), screened), reverse=True)[: plan.mined]]
        lessons = epoch_of(plan, shaper, examples, harmless)
        for first in range(0, len(lessons), BATCH):
            progress = (epoch + first / len(lessons)) / plan.epochs
            for group in optimizer.param_groups:
                group["lr"] = group["peak"] * min(0.02 + progress / 0.06, 1 - progress)
            loss = loss_of(judge, lessons[first : first + BATCH], chance)
            loss.backward()
            torch.nn.utils.clip_grad_norm_(judge.parameters(), 1)
            optimizer.step()
            optimizer.zero_grad()
            if first % (40 * BATCH) == 0:
                print(f"{progress:.0%} of the round, loss {loss.item():.2f}, {time.process_time():.0f} s", flush=True)


def main() -> None:
    """Each round is saved, and a run that was stopped goes on after the last one."""
    torch.set_num_threads(1)
    torch.backends.mkldnn.enabled = False  # The plain kernels are faster at these sizes.
    torch.manual_seed(SEED)
    examples, real = read_rows("examples.jsonl"), read_rows("real.jsonl")
    folders = [WORK / f"round-{index + 1}" for index in range(len(ROUNDS))]
    done = sum((folder / "kept_ids.json").exists() for folder in folders)
    judge = Judge.load(folders[done - 1]) if done else Judge.pretrained(LAYERS, choose_tokens(examples, real, TOKENS))
    for index in range(done, len(ROUNDS)):
        fit(judge, ROUNDS[index], examples, real, SEED + index)
        judge.save(folders[index])
    judge.save(WORK / "judge")


if __name__ == "__main__":
    main()
