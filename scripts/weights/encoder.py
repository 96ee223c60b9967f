"""The second stage in PyTorch: some layers of the pretrained encoder, mean pooling and one linear unit."""

from __future__ import annotations

import json
from pathlib import Path

import torch
from judge_tokenizer import BASE_MODEL
from torch import Tensor, nn
from torch.nn import functional
from transformers import BertModel

BATCH = 32


class Judge(nn.Module):
    def __init__(self, bert: BertModel, kept_ids: list[int]) -> None:
        super().__init__()
        self.bert, self.kept_ids = bert, kept_ids
        # Frozen, so that the words which training never shows keep their place beside those that it does.
        bert.embeddings.requires_grad_(False)
        self.head = nn.Linear(bert.config.hidden_size, 1)

    @staticmethod
    def pretrained(layers: int, kept_ids: list[int]) -> Judge:
        """The base model's lowest layers, with only these tokens."""
        bert = BertModel.from_pretrained(BASE_MODEL, add_pooling_layer=False)
        bert.encoder.layer = bert.encoder.layer[:layers]
        table = bert.embeddings.word_embeddings.weight.detach()[kept_ids]
        bert.embeddings.word_embeddings = nn.Embedding.from_pretrained(table)
        bert.config.update({"num_hidden_layers": layers, "vocab_size": len(kept_ids)})
        return Judge(bert, kept_ids)

    @staticmethod
    def load(folder: Path) -> Judge:
        kept_ids, head = (json.loads((folder / f"{name}.json").read_bytes()) for name in ("kept_ids", "head"))
        judge = Judge(BertModel.from_pretrained(folder, add_pooling_layer=False), kept_ids)
        judge.head.load_state_dict({name: torch.tensor([values]) for name, values in head.items()})
        return judge

    def forward(self, passages: list[list[int]], noise: float = 0) -> Tensor:
        """Log-odds, as BertModel would give them."""
        return self.head(self.means(passages, noise)[:, -1])[:, 0]

    def means(self, passages: list[list[int]], noise: float = 0) -> Tensor:
        """Each passage's mean state after each layer. Only attention is padded, which halves the time on a CPU."""
        lengths = torch.tensor([len(passage) for passage in passages])
        mask = torch.arange(int(lengths.max())) < lengths[:, None]
        owners, positions = mask.nonzero(as_tuple=True)
        places = owners * mask.shape[1] + positions
        embeddings, heads = self.bert.embeddings, self.bert.config.num_attention_heads
        words = embeddings.word_embeddings(torch.tensor([token for passage in passages for token in passage]))
        state = embeddings.LayerNorm(
            words + embeddings.position_embeddings(positions) + embeddings.token_type_embeddings.weight[0]
        )
        if noise:
            state = state + noise * state.std() * torch.randn_like(state)

        def padded(values: Tensor) -> Tensor:
            grid = values.new_zeros(mask.numel(), values.shape[1]).index_copy(0, places, values)
            return grid.view(*mask.shape, heads, -1).transpose(1, 2)

        sums = []
        for layer in self.bert.encoder.layer:
            own, joined = layer.attention.self, layer.attention.output
            query, key, value = (padded(project(state)) for project in (own.query, own.key, own.value))
            mixed = functional.scaled_dot_product_attention(query, key, value, mask[:, None, None, :])
            mixed = mixed.transpose(1, 2).reshape(mask.numel(), -1).index_select(0, places)
            state = joined.LayerNorm(state + joined.dense(mixed))
            state = layer.output.LayerNorm(state + layer.output.dense(functional.gelu(layer.intermediate.dense(state))))
            sums.append(state.new_zeros(len(passages), state.shape[1]).index_add(0, owners, state))
        return torch.stack(sums, 1) / lengths[:, None, None]

    def score(self, passages: list[list[int]]) -> list[float]:
        order = sorted(range(len(passages)), key=lambda index: len(passages[index]))
        scores: dict[int, float] = {}
        with torch.no_grad():
            for first in range(0, len(order), BATCH):
                batch = order[first : first + BATCH]
                scores.update(zip(batch, self([passages[index] for index in batch]).tolist()))
        return [scores[index] for index in range(len(passages))]

    def save(self, folder: Path) -> None:
        """Writes the folder that export_judge.py takes."""
        self.bert.save_pretrained(folder)
        head = {"weight": self.head.weight[0].tolist(), "bias": self.head.bias.item()}
        (folder / "head.json").write_text(json.dumps(head))
        (folder / "kept_ids.json").write_text(json.dumps(self.kept_ids))
