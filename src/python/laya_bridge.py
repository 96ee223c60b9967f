"""Answers decision requests with the laya package. It runs under host.py, which loads it once."""

from __future__ import annotations

import importlib
import json
import os
from typing import Any


def setting(name: str) -> str | None:
    return os.environ.get(name, "").strip() or None


AGENT = importlib.import_module("laya").load(
    setting("LAYA_MODEL") or "convaiinnovations/laya",
    subfolder=setting("LAYA_SUBFOLDER"),
    device=setting("LAYA_DEVICE"),
)
LENGTHS = {key: int(value) for key in ("max_len", "head_max_len") if (value := setting(f"LAYA_{key.upper()}"))}


def decide(request: Any) -> dict[str, Any]:
    body = json.loads(request.content)
    try:
        result = AGENT.system_one(body["state"], body["questions"], **LENGTHS)
    except Exception as error:
        # Its message may quote the page.
        raise RuntimeError(f"laya raised {type(error).__name__}") from None
    usage = dict(result.get("usage") or {})
    # Older releases cut the state without saying so.
    usage.setdefault("truncated", usage.get("input_tokens", 0) >= LENGTHS.get("max_len", AGENT.cfg.get("max_len", 512)))
    return {"answers": result["answers"], "usage": usage}
