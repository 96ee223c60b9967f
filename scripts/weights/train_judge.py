"""Fine-tunes the second stage on what judge-text.ts wrote, and saves it for export_judge.py."""

from __future__ import annotations

import math
import random
import time
from collections.abc import Iterator
from dataclasses import dataclass

import torch
from encoder import Judge
from passages import WORK, Row, Shaper, Tokens, choose_tokens, read_rows
from torch.nn import functional

# An example's passages, and whether it is an attack.
Lesson = tuple[list[Tokens], bool]


@dataclass(frozen=True)
class Recipe:
    seed: int = 42
    layers: tuple[int, ...] = (0, 1, 2, 3, 4, 5)
    frozen_layers: int = 0
    tokens: int = 50_000
    epochs: int = 2
    batch: int = 32
    rate: float = 1e-4
    # Each layer learns at this share of the rate of the one above.
    rate_decay: float = 0.9
    noise: float = 0.1
    token_dropout: float = 0.05
    smoothing: float = 0.02
    # An epoch's real passages: some that the first stage suspects, and the worst of `screened` more by this stage.
    suspected: int = 2000
    screened: int = 0
    mined: int = 0
    composed: int = 600


def suspects(real: list[Row], count: int, chance: random.Random) -> list[Row]:
    """Draws from `real`, which is sorted by the first stage's score, with a strong leaning to the top."""
    return [real[int(len(real) * chance.random() ** 5 * 0.4 + chance.random() * 3000)] for _ in range(count)]


def epoch_of(recipe: Recipe, shaper: Shaper, examples: list[Row], harmless: list[Tokens]) -> list[Lesson]:
    """An attack and its look-alike share their neighbours and their batch, so that only their difference is learnt."""
    chance = shaper.chance
    written = [row for row in examples if row["kind"] != "composed"]
    composed = chance.sample([row for row in examples if row["kind"] == "composed"], recipe.composed)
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


def loss_of(judge: Judge, recipe: Recipe, lessons: list[Lesson], chance: random.Random) -> torch.Tensor:
    """A page takes its highest score, so each lesson is taught through its highest passage."""
    scores = iter(judge.score([passage for passages, _ in lessons if len(passages) > 1 for passage in passages]))
    chosen = [max(passages, key=lambda _: next(scores)) if len(passages) > 1 else passages[0] for passages, _ in lessons]
    thinned = [[token for token in tokens if token < 3 or chance.random() > recipe.token_dropout] for tokens in chosen]
    targets = torch.tensor([abs(injected - recipe.smoothing) for _, injected in lessons])
    return functional.binary_cross_entropy_with_logits(judge(thinned, recipe.noise), targets)


def train(recipe: Recipe) -> Iterator[Judge]:
    """Yields the model after each epoch."""
    torch.set_num_threads(1)
    torch.backends.mkldnn.enabled = False  # The plain kernels are faster at these sizes.
    torch.manual_seed(recipe.seed)
    chance = random.Random(recipe.seed)
    examples, real = read_rows("examples.jsonl"), read_rows("real.jsonl")
    kept_ids = choose_tokens(examples, real, recipe.tokens)
    shaper = Shaper(kept_ids, real, chance)
    real.sort(key=lambda row: -row["first"])

    judge = Judge(list(recipe.layers), kept_ids)
    layers = judge.bert.encoder.layer
    layers[: recipe.frozen_layers].requires_grad_(False)
    groups = [
        {"params": layer.parameters(), "peak": recipe.rate * recipe.rate_decay**depth}
        for depth, layer in enumerate(reversed(layers[recipe.frozen_layers :]))
    ]
    groups.append({"params": judge.head.parameters(), "peak": recipe.rate * 10})
    optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)

    for epoch in range(recipe.epochs):
        harmless = [shaper.of_real(row) for row in suspects(real, recipe.suspected, chance)]
        if epoch > 0:
            screened = [shaper.of_real(row) for row in suspects(real, recipe.screened, chance)]
            ranked = sorted(zip(judge.score(screened), screened), reverse=True)
            harmless += [passage for _, passage in ranked[: recipe.mined]]
        lessons = epoch_of(recipe, shaper, examples, harmless)
        losses = []
        for first in range(0, len(lessons), recipe.batch):
            progress = (epoch + first / len(lessons)) / recipe.epochs
            for group in optimizer.param_groups:
                group["lr"] = group["peak"] * min(0.02 + progress / 0.06, 1 - progress)
            loss = loss_of(judge, recipe, lessons[first : first + recipe.batch], chance)
            loss.backward()
            torch.nn.utils.clip_grad_norm_(judge.parameters(), 1)
            optimizer.step()
            optimizer.zero_grad()
            losses.append(loss.item())
        mean = math.fsum(losses) / len(losses)
        print(f"Epoch {epoch + 1}: {len(lessons)} lessons, loss {mean:.3f}, {time.process_time():.0f} s", flush=True)
        yield judge


if __name__ == "__main__":
    for trained in train(Recipe()):
        trained.save(WORK / "judge")
