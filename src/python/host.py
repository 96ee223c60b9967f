"""Calls one of the user's Python functions for as long as the parent sends pages.

The protocol is described in runner/protocol.ts. It has descriptors of its own, so the function may print anything.
"""

from __future__ import annotations

import asyncio
import contextlib
import dataclasses
import importlib
import importlib.util
import inspect
import json
import math
import os
import re
import struct
import sys
import time
import traceback
from collections.abc import Awaitable, Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import ModuleType
from typing import Any, BinaryIO

REQUESTS, REPLIES = 3, 4
PREFIX = struct.Struct("<II")
DEEPEST_VALUE = 6


@dataclasses.dataclass(frozen=True)
class Request:
    content: str
    view: str
    task: str | None = None


class Record(dict[str, Any]):
    """An object of a structured argument. Its keys can be read as attributes too."""

    def __getattr__(self, name: str) -> Any:
        if name in self:
            return self[name]
        raise AttributeError(f"there is no {name}, only {', '.join(self)}")


def to_records(value: Any, rename: bool = True) -> Any:
    """Keys become snake_case, except within the user's own data."""
    if isinstance(value, list):
        return [to_records(item, rename) for item in value]
    if not isinstance(value, dict):
        return value
    record = Record()
    for key, member in value.items():
        name = re.sub("[A-Z]", lambda m: f"_{m[0].lower()}", key) if rename else key
        record[name] = to_records(member, rename and key != "events")
    return record


class NotFoundError(Exception):
    """The module has no such function."""


def import_file(path: Path) -> ModuleType:
    """Imports a file as part of its package where it has one, so that its relative imports work."""
    target = path.parent if path.name == "__init__.py" else path.with_suffix("")
    root = target.parent
    while (root / "__init__.py").is_file() and root not in (Path.cwd(), root.parent):
        root = root.parent
    sys.path.insert(0, str(root))
    parts = target.relative_to(root).parts
    if len(parts) > 1:
        return importlib.import_module(".".join(parts))
    # By location, since a name such as keyword.py would otherwise find the standard library's module.
    spec = importlib.util.spec_from_file_location(target.name, path)
    if spec is None or spec.loader is None:
        raise ImportError(f"{path.name} is not a Python module")
    module = importlib.util.module_from_spec(spec)
    sys.modules.setdefault(spec.name, module)
    spec.loader.exec_module(module)
    return module


def find_function(module: ModuleType, name: str) -> Callable[[Any], Any]:
    found: Any = module
    for part in name.split("."):
        found = getattr(found, part, None)
    if callable(found):
        return found  # type: ignore[no-any-return]
    own = (key for key, value in vars(module).items() if getattr(value, "__module__", None) == module.__name__)
    raise NotFoundError([key for key in own if callable(getattr(module, key)) and not key.startswith("_")])


def describe(error: BaseException) -> str:
    try:
        text = str(error)
    except Exception:
        text = ""
    return f"{type(error).__name__}: {text}" if text else type(error).__name__


def plain(value: Any, fields: list[str] | None, depth: int = 0) -> Any:
    """A value as JSON can carry it. Of the outermost dict or object, only `fields` are kept."""
    if hasattr(value, "tolist"):  # numpy and torch
        value = value.tolist()
        if isinstance(value, list) and len(value) == 1:
            value = value[0]
    if isinstance(value, float) and not math.isfinite(value):
        return "NaN"
    if value is None or isinstance(value, (bool, int, float, str)):
        return value
    if depth < DEEPEST_VALUE:
        if depth > 0 and type(value) in (list, tuple):
            return [plain(item, None, depth + 1) for item in value]
        if isinstance(value, Mapping):
            return {str(key): plain(value[key], None, depth + 1) for key in fields or value if key in value}
        members: dict[str, Any] = getattr(value, "__dict__", {})
        names = [name for name in fields or members if hasattr(value, name)]
        if names:
            return {name: plain(getattr(value, name), None, depth + 1) for name in names}
    elif type(value) in (dict, list, tuple):
        # Plain data may go deeper. The limit is for objects, which can lead anywhere.
        with contextlib.suppress(TypeError, ValueError, RecursionError):
            return json.loads(json.dumps(value, allow_nan=False))
    return [] if isinstance(value, (list, tuple)) else {}


class Host:
    def __init__(self, settings: dict[str, Any]) -> None:
        self.settings = settings
        self.requests: BinaryIO = os.fdopen(REQUESTS, "rb")
        self.replies: BinaryIO = os.fdopen(REPLIES, "wb")
        self.running: dict[int, tuple[float, int]] = {}  # when each call began, and its content's length
        self.structured: bool = settings.get("structured", False)
        self.function: Callable[[Any], Any]
        self.request_type: Callable[..., Any]

    def send(self, **reply: Any) -> None:
        self.replies.write(json.dumps(reply).encode() + b"\n")
        self.replies.flush()

    def load(self) -> bool:
        path = self.settings.get("path")
        try:
            module = import_file(Path(path)) if path else importlib.import_module(self.settings["module"])
            self.function = find_function(module, self.settings["name"])
        except NotFoundError as error:
            self.send(type="not_found", functions=error.args[0])
            return False
        except BaseException as error:
            self.send(type="unloadable", message=describe(error), trace=traceback.format_exc())
            return False
        # A detector that imported the SDK gets the SDK's own class, so that isinstance holds.
        self.request_type = getattr(sys.modules.get("browsesafe_pp"), "DetectorInput", Request)
        self.send(type="ready", file=getattr(module, "__file__", None))
        return True

    def receive(self) -> tuple[int, Any] | None:
        prefix = self.requests.read(PREFIX.size)
        if len(prefix) < PREFIX.size:
            return None
        header_size, content_size = PREFIX.unpack(prefix)
        header = json.loads(self.requests.read(header_size))
        content = self.requests.read(content_size).decode(errors="replace")
        if self.structured:
            return header["id"], to_records(json.loads(content))
        return header["id"], self.request_type(content=content, **header["fields"])

    def finish(self, call: int, outcome: dict[str, Any]) -> None:
        """Only the first outcome of a call counts: one that timed out may still return."""
        if call in self.running:
            began, length = self.running.pop(call)
            latency = (time.perf_counter() - began) * 1000
            self.send(type="finished", id=call, outcome=outcome, latencyMs=latency, length=length)

    def succeed(self, call: int, value: Any) -> None:
        self.finish(call, {"status": "ok", "value": plain(value, self.settings["resultFields"])})

    def fail(self, call: int, cause: str, message: str) -> None:
        self.finish(call, {"status": "error", "failure": {"cause": cause, "message": message}})

    def begin(self, call: int, request: Any) -> Awaitable[Any] | None:
        """Runs a call as far as it goes without an event loop, and returns the rest, if any."""
        self.send(type="started", id=call)
        self.running[call] = (time.perf_counter(), 0 if self.structured else len(request.content))
        try:
            result = self.function(request)
            if inspect.isawaitable(result):
                return result
            self.succeed(call, result)
        except BaseException as error:
            self.fail(call, "exception", describe(error))
        return None

    async def complete(self, call: int, rest: Awaitable[Any] | None) -> None:
        task, seconds = asyncio.current_task(), self.settings["timeout"]
        if rest is None or task is None:
            return

        def expire() -> None:
            self.fail(call, "timeout", f"No answer in {seconds:g} s")
            task.cancel()

        timer = asyncio.get_running_loop().call_later(seconds, expire)
        try:
            self.succeed(call, await rest)
        except BaseException as error:
            self.fail(call, "exception", describe(error))
        finally:
            timer.cancel()

    async def run(self, call: int, request: Any) -> None:
        await self.complete(call, self.begin(call, request))

    async def serve_concurrently(self, call: int, rest: Awaitable[Any]) -> None:
        loop = asyncio.get_running_loop()
        tasks = {loop.create_task(self.complete(call, rest))}  # the loop itself holds tasks only weakly
        with ThreadPoolExecutor(1) as reader:
            while received := await loop.run_in_executor(reader, self.receive):
                task = loop.create_task(self.run(*received))
                tasks.add(task)
                task.add_done_callback(tasks.discard)

    def serve(self) -> None:
        """A plain function runs on the main thread with no event loop, as in the SDK, so it may start its own."""
        while received := self.receive():
            if (rest := self.begin(*received)) is not None:
                asyncio.run(self.serve_concurrently(received[0], rest))
                return


def main() -> None:
    settings = json.loads(sys.argv.pop())
    for descriptor in (REQUESTS, REPLIES):
        os.set_inheritable(descriptor, False)
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding="utf-8", errors="backslashreplace")  # type: ignore[union-attr]
    here = Path(__file__).resolve().parent
    # The stand-in comes last, so an installed SDK wins.
    sys.path[:] = [os.getcwd(), *(entry for entry in sys.path if entry != str(here)), str(here / "stand-in")]
    host = Host(settings)
    if host.load():
        host.serve()


if __name__ == "__main__":
    main()
