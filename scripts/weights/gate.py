"""The gate in PyTorch, and its part of a weights file. src/detectors/builtin/judge/gate.ts does the same arithmetic."""

from __future__ import annotations

import torch
from export_judge import linear, part
from judge_tokenizer import PADDING
from torch import Tensor, nn
from torch.nn import functional
from transformers import BertModel

DROPOUT = 0.1


class Gate(nn.Module):
    """Convolutions over the second stage's frozen embeddings, then one unit over their peaks and means."""

    def __init__(self, bert: BertModel, width: int, depth: int) -> None:
        super().__init__()
        self.embeddings = bert.embeddings.requires_grad_(False)
        self.embeddings.dropout = nn.Identity()
        self.narrow = nn.Linear(bert.config.hidden_size, width)
        # The thirds of an output go to a later token, to the token itself and to an earlier one.
        self.convolutions = nn.ModuleList(nn.Linear(width, 3 * width) for _ in range(depth))
        self.unit = nn.Linear(2 * width, 1)

    def forward(self, passages: list[list[int]]) -> tuple[Tensor, Tensor]:
        """The log-odds, and the peaks and means that they come from."""
        longest = max(map(len, passages))
        tokens = torch.tensor([passage + [PADDING] * (longest - len(passage)) for passage in passages])
        mask = (tokens != PADDING)[..., None]
        state = functional.dropout(self.narrow(self.embeddings(tokens)) * mask, DROPOUT, self.training)
        for reach, convolution in enumerate(self.convolutions, 1):
            before, own, after = (convolution(state) * mask).chunk(3, -1)
            before = functional.pad(before, (0, 0, reach, 0))[:, :-reach]
            after = functional.pad(after, (0, 0, 0, reach))[:, reach:]
            state = (state + functional.gelu(before + own + after)) * mask
        pooled = torch.cat([state.masked_fill(~mask, -1e4).max(1).values, state.sum(1) / mask.sum(1)], 1)
        return self.unit(pooled)[:, 0], pooled

    def export(self, margin: float) -> bytes:
        norm, layers = self.embeddings.LayerNorm, [self.narrow, *self.convolutions]
        return b"".join(
            [
                part([self.narrow.in_features, self.narrow.out_features, len(self.convolutions)], "<u4")[:12],
                part([margin])[:4],
                part([*self.unit.weight[0].tolist(), self.unit.bias.item()]),
                part([norm.weight.tolist(), norm.bias.tolist()]),
                *(linear(layer.weight.detach().numpy(), layer.bias.detach().numpy()) for layer in layers),
            ]
        )
