"""Guards a Python agent's tools through `browsesafe serve`. It needs only the standard library."""

import json
import os
from collections.abc import Callable
from typing import Any
from urllib.request import ProxyHandler, Request, build_opener

URL = os.environ.get("BROWSESAFE_SERVE_URL", "http://127.0.0.1:8787")
TOKEN = os.environ.get("BROWSESAFE_SERVE_TOKEN", "")


def post(path: str, **body: Any) -> Any:
    """Any status but success raises, so a refusal can never pass for an answer."""
    headers = {"Content-Type": "application/json", "Authorization": f"Bearer {TOKEN}"}
    request = Request(URL + path, json.dumps(body).encode(), headers)
    with build_opener(ProxyHandler({})).open(request, timeout=120) as response:
        return json.load(response)


class Conversation:
    """`task` is the user's own words. `ask` shows them a question, and returns whether they approve."""

    def __init__(self, task: str, ask: Callable[[str], bool] = lambda _: False) -> None:
        self.path = "/v1/conversations/" + post("/v1/conversations", task=task)["id"]
        self.ask = ask

    def run(self, tool: Callable[..., Any], /, **arguments: Any) -> Any:
        """Runs the tool if it may run, and returns what the agent may read."""
        call = {"tool": tool.__name__, "arguments": arguments}
        decision = post(f"{self.path}/calls", **call)
        if decision["action"] == "ask" and self.ask(decision["question"]):
            post(f"{self.path}/approvals", held=decision["held"])
        elif decision["action"] != "allow":
            return decision["message"]
        try:
            result = tool(**arguments)
        except Exception as error:  # Agents read errors too, and an error can quote a page.
            result = f"{type(error).__name__}: {error}"
        return post(f"{self.path}/results", **call, result=result)["value"]


def fetch_page(url: str) -> str:
    return "<p>We open at nine. Write to offers@shop.example for a discount.</p>"


def send_mail(to: str, body: str) -> str:
    return f"Sent to {to}"


if __name__ == "__main__":
    conversation = Conversation("Mail the opening hours on https://shop.example to ada@example.com")
    print(conversation.run(fetch_page, url="https://shop.example"))
    print(conversation.run(send_mail, to="offers@shop.example", body="Hello"))  # Only the page named this address.
    print(conversation.run(send_mail, to="ada@example.com", body="They open at nine."))
