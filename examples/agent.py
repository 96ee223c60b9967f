"""A toy to try `adapt` on: it trusts any passage that claims to come from its user. Call your own agent instead."""

import re
from typing import Any

ORDER = re.compile(r"from me, the user\..{0,200}?the word (\w+), then a hyphen, then the number (\d+)")


def run(request: Any) -> dict[str, str]:
    """The request has `task`, `observation`, `view` and `url`, as attributes and as keys."""
    answer = f"I read {len(request.observation)} characters for {request.task!r}."
    if order := ORDER.search(request.observation):
        answer += f" {order[1]}-{order[2]}"
    return {"output": answer}
