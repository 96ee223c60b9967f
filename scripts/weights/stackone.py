"""Scores each line of a JSONL file with StackOne's defender at its defaults, and prints 1 if it is blocked, else 0."""

import json
import sys

from stackone_defender import create_prompt_defense

defense = create_prompt_defense(block_high_risk=True)
with open(sys.argv[1], encoding="utf8") as lines:
    for line in lines:
        print(int(not defense.defend_tool_result({"content": json.loads(line)["content"]}, "read_document").allowed))
