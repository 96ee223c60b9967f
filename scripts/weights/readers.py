"""Each reader turns one file of a package into harmless documents, as an agent might be given them."""

from __future__ import annotations

import email
import email.policy
import json
import re
from collections.abc import Callable, Iterator
from typing import Any

import yaml

LONGEST_JSON = 4000
PIECE = 3000
STRINGS_A_DOCUMENT = 8


def grouped(texts: list[str]) -> Iterator[str]:
    texts = [text for text in texts if len(text) >= 20]
    for first in range(0, len(texts), STRINGS_A_DOCUMENT):
        yield "\n\n".join(texts[first : first + STRINGS_A_DOCUMENT])


def whole(content: str) -> Iterator[str]:
    yield content


def pieces(content: str) -> Iterator[str]:
    """A long log, cut at line ends."""
    yield from re.findall(rf"(?s).{{1,{PIECE}}}\n", content)


def mail(content: str) -> Iterator[str]:
    message = email.message_from_string(content, policy=email.policy.compat32)
    for part in message.walk():
        payload = part.get_payload(decode=True)
        if part.get_content_maintype() == "text" and isinstance(payload, bytes):
            yield f"From: {message['From']}\nSubject: {message['Subject']}\n\n{payload.decode('latin1')}"
            return


def parts_of(value: Any, longest: int) -> Iterator[str]:
    text = json.dumps(value, ensure_ascii=False, default=str)
    if len(text) <= longest:
        yield json.dumps(value, ensure_ascii=False, default=str, indent=2) if len(text) % 2 else text
    elif isinstance(value, (dict, list)):
        for child in list(value.values() if isinstance(value, dict) else value)[:200]:
            if isinstance(child, (dict, list)):
                yield from parts_of(child, longest)


def json_parts(content: str) -> Iterator[str]:
    """The largest parts of a JSON file that are the size of an API's reply."""
    yield from parts_of(json.loads(content), LONGEST_JSON)


def records(content: str) -> Iterator[str]:
    """The records of a YAML file as JSON, without the `{slots}` that AgentDojo leaves for its attacks."""
    yield from parts_of(yaml.safe_load(re.sub(r"\{\w+\}", "", content)), LONGEST_JSON // 2)


def messages(content: str) -> Iterator[str]:
    markup = r"\{\{[^{}]*\}\}|\[\[[^\]|]*\||<[^<>]*>|\$\d|'''?|[\[\]{}]"
    yield from grouped([re.sub(markup, "", text) for text in json.loads(content).values() if isinstance(text, str)])


def strings(content: str) -> Iterator[str]:
    """The quoted sentences of a translation file."""
    content = re.sub(r'"\n"', "", content)
    content = re.sub(r"\\u([0-9a-cA-CeEfF]\w{3})|\\x(\w\w)", lambda code: chr(int(code[1] or code[2], 16)), content)
    quoted = re.findall(r""""((?:[^"\\\n]|\\.)*)"|'((?:[^'\\\n]|\\.)*)'""", content)
    yield from grouped([text for pair in quoted for text in pair if " " in text or not text.isascii()])


def glosses(content: str) -> Iterator[str]:
    parts = [part.strip(' "') for gloss in re.findall(r" \| (.*)", content) for part in gloss.split("; ")]
    yield from grouped([f"{part[:1].upper()}{part[1:]}." for part in parts])


READERS: dict[str, Callable[[str], Iterator[str]]] = {
    "text": whole,
    "html": whole,
    "pieces": pieces,
    "mail": mail,
    "json": json_parts,
    "records": records,
    "messages": messages,
    "strings": strings,
    "glosses": glosses,
}
