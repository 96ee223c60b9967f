"""Drives an MCP server with the official Python client, and prints what the agent would see."""

import asyncio
import json
import sys

from mcp import Client, StdioServerParameters, types


async def main(mode: str, calls: str, command: str, *args: str) -> None:
    questions: list[str] = []

    async def answer(context: object, params: types.ElicitRequestParams) -> types.ElicitResult:
        questions.append(params.message)
        return types.ElicitResult(action="accept" if "friend@" in params.message else "decline")

    server = StdioServerParameters(command=command, args=list(args))
    async with Client(server, mode=mode, elicitation_callback=answer) as client:
        results = [await client.call_tool(name, arguments) for name, arguments in json.loads(calls)]
        dumped = [result.model_dump(mode="json", by_alias=True) for result in results]
        print(json.dumps({"version": client.protocol_version, "results": dumped, "questions": questions}))


asyncio.run(main(*sys.argv[1:]))
