"""Asks the second stage about a wide range of passages, and saves its answers for train_gate.py to imitate."""

from __future__ import annotations

import random
import time

import torch
from encoder import BATCH, Judge
from judge_tokenizer import END
from passages import PASSAGE_TOKENS, WORK, Row, Shaper, Tokens, read_rows

SEED = 42
ANSWERS = WORK / "answers"
# Real sentences are taken from these first-stage log-odds up. Web pages are few, so more of them are.
FLOOR, WEB_PAGE_FLOOR = -5.2, -7
COMPOSED, SPLICED = 1500, 6000
# The second stage is slow, so it is asked about this many of the passages.
ASKED, PER_FILE = 24_000, 2000


def spliced(first: Tokens, second: Tokens, chance: random.Random) -> Tokens:
    """The start of one passage and the end of another: wording that the second stage has not seen, and often doubts."""
    head, tail = (round(len(tokens) * chance.uniform(0.25, 0.8)) for tokens in (first, second))
    return [*(first[: max(head, 1)] + second[-max(tail, 1) : -1])[: PASSAGE_TOKENS - 1], END]


def choose_passages(shaper: Shaper, examples: list[Row], real: list[Row]) -> list[Tokens]:
    chance = shaper.chance
    rows = [row for row in examples if row["kind"] != "composed"]
    rows += chance.sample([row for row in examples if row["kind"] == "composed"], COMPOSED)
    written = [chance.choice(shaper.of_example(row, shaper.neighbours())) for row in rows]
    attacks = [passage for passage, row in zip(written, rows) if row["injected"]]
    suspected = [row for row in real if row["first"] > (WEB_PAGE_FLOOR if row["kind"] == "web-page" else FLOOR)]
    harmless = [shaper.passage(row["before"], row["text"], row["after"]) for row in suspected]
    passages = written + harmless
    for _ in range(SPLICED):
        halves = [chance.choice(attacks), chance.choice(chance.choice([written, harmless, harmless]))]
        chance.shuffle(halves)
        passages.append(spliced(halves[0], halves[1], chance))
    chance.shuffle(passages)
    return passages[:ASKED]


def main() -> None:
    """A run that was stopped goes on after the last file."""
    torch.set_num_threads(1)
    torch.backends.mkldnn.enabled = False
    torch.set_grad_enabled(False)
    judge, real = Judge.load(WORK / "judge"), read_rows("real.jsonl")
    passages = choose_passages(Shaper(judge.kept_ids, real, random.Random(SEED)), read_rows("examples.jsonl"), real)
    ANSWERS.mkdir(exist_ok=True)
    for first in range(0, len(passages), PER_FILE):
        file = ANSWERS / f"{first:06}.pt"
        if file.exists():
            continue
        some = sorted(passages[first : first + PER_FILE], key=len)
        means = torch.cat([judge.means(some[at : at + BATCH]) for at in range(0, len(some), BATCH)])
        torch.save({"passages": some, "means": means.half(), "logits": judge.head(means[:, -1])[:, 0]}, file)
        print(f"{first + len(some)} of {len(passages)} passages, {time.process_time():.0f} s", flush=True)


if __name__ == "__main__":
    main()
