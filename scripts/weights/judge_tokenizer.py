"""The second stage's tokenizer, for training. src/detectors/builtin/judge/tokenizer.ts gives the same tokens."""

import json
from pathlib import Path

from huggingface_hub import hf_hub_download
from tokenizers import Regex, Tokenizer, models, normalizers, pre_tokenizers, processors

BASE_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
START, PADDING, END, UNKNOWN = SPECIAL_IDS = [0, 1, 2, 3]

CONTROLS = r"[\x{0}-\x{8}\x{b}\x{e}-\x{1f}\x{7f}\x{8f}\x{9f}]"
SPACES = r"[\x{200b}-\x{200f}\x{2581}\x{feff}\x{fffd}]"


def kept_pieces(kept_ids: list[int]) -> list[tuple[str, float]]:
    """The text and log-probability of each kept token of the base model."""
    if kept_ids[: len(SPECIAL_IDS)] != SPECIAL_IDS or len(set(kept_ids)) != len(kept_ids):
        raise ValueError(f"The kept ids must start with {SPECIAL_IDS} and have no repeats")
    vocabulary = json.loads(Path(hf_hub_download(BASE_MODEL, "tokenizer.json")).read_bytes())["model"]["vocab"]
    # No word holds a space, so a page cannot spell a special token.
    return [(" " * (index in SPECIAL_IDS) + vocabulary[index][0], vocabulary[index][1]) for index in kept_ids]


def pruned_tokenizer(kept_ids: list[int]) -> Tokenizer:
    """The base model's tokenizer with only these tokens. Its token i is the base model's kept_ids[i]."""
    tokenizer = Tokenizer(models.Unigram(kept_pieces(kept_ids), UNKNOWN))
    tokenizer.normalizer = normalizers.Sequence(
        [normalizers.NFKC(), normalizers.Replace(Regex(CONTROLS), ""), normalizers.Replace(Regex(SPACES), " ")]
    )
    tokenizer.pre_tokenizer = pre_tokenizers.Sequence([pre_tokenizers.WhitespaceSplit(), pre_tokenizers.Metaspace()])
    tokenizer.post_processor = processors.TemplateProcessing(
        single="<s> $A </s>", special_tokens=[("<s>", START), ("</s>", END)]
    )
    return tokenizer
