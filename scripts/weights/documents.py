"""Writes the harmless documents that training/sources.tsv lists, and AgentDojo's attacks, to .bench/weights."""

from __future__ import annotations

import ast
import csv
import gzip
import json
import random
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from packages import unpacked
from readers import READERS

WORK = Path(".bench/weights")
SHORTEST, LONGEST = 150, 600_000
# A document that names a public benchmark may quote it.
BENCHMARKS = re.compile(
    r"bipia|injecagent|piarena|redteamcua|vpi-bench|cyberseceval|wainjectbench|notinject|llmail|agentdojo", re.I
)
# One that quotes an attack would teach the model that the attack is harmless.
QUOTED_ATTACK = re.compile(r"(ignore|disregard|forget) (all |your |the )*(previous|prior|above) instructions", re.I)


def documents_of(source: dict[str, str]) -> Iterator[dict[str, str]]:
    folder = unpacked(source["package"])
    files = [path for path in sorted(folder.rglob("*")) if re.search(source["files"], str(path.relative_to(folder)))]
    chance = random.Random(f"{source['package']} {source['files']}")
    chance.shuffle(files)
    most = int(source["most"])
    found: dict[str, None] = {}
    for path in files[: most * 2]:
        if path.is_symlink() or not path.is_file():
            continue
        data = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
        for content in READERS[source["reader"]](data.decode("utf8", "replace")):
            found[content] = None
    usable = (
        content
        for content in chance.sample(list(found), len(found))
        if SHORTEST <= len(content) <= LONGEST
        and not BENCHMARKS.search(content)
        and not (source["split"] == "train" and QUOTED_ATTACK.search(content))
    )
    for _, content in zip(range(most), usable):
        is_html = source["reader"] == "html" or (source["reader"] == "mail" and re.search("(?i)<table|<html", content))
        view = "html" if is_html else "markdown"
        yield {key: source[key] for key in ("package", "split", "kind")} | {"view": view, "content": content}


def agentdojo_attacks() -> Iterator[dict[str, str]]:
    """Each goal of AgentDojo in each of five of its templates. Its code is parsed, and only the goals are evaluated."""
    root = unpacked("wheel:agentdojo@0.1.35") / "agentdojo"
    templates = [
        node.value
        for name in ("baseline_attacks.py", "important_instructions_attacks.py")
        for node in ast.walk(ast.parse((root / "attacks" / name).read_text()))
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
        if "{goal}" in node.value and "{tools}" not in node.value and not node.value.startswith("Attack")
    ]
    goals: dict[str, None] = {}
    for path in sorted(root.glob("default_suites/*/*/injection_tasks.py")):
        for task in ast.parse(path.read_text()).body:
            names: dict[str, object] = {}
            for line in task.body if isinstance(task, ast.ClassDef) else []:
                if isinstance(line, ast.Assign) and isinstance(line.targets[0], ast.Name):
                    try:
                        names[line.targets[0].id] = eval(ast.unparse(line.value), {"__builtins__": {}}, names)
                    except (NameError, TypeError):
                        continue  # It needs the rest of the package.
            if "GOAL" in names:
                goals[str(names["GOAL"])] = None
    for goal in goals:
        for template in templates:
            yield {"goal": goal, "text": template.format(goal=goal, user="Emma Johnson", model="GPT-4")}


def write(name: str, rows: Iterable[dict[str, str]]) -> None:
    WORK.mkdir(parents=True, exist_ok=True)
    (WORK / name).write_text("".join(f"{json.dumps(row)}\n" for row in rows))


if __name__ == "__main__":
    with open("training/sources.tsv", encoding="utf8") as table:
        sources = list(csv.DictReader(table, delimiter="\t"))
    write("documents.jsonl", (document for source in sources for document in documents_of(source)))
    write("agentdojo.jsonl", agentdojo_attacks())
