"""Asks for a change with the official client, and starts again whenever the connection breaks.

Prints one line of JSON for each thing that happens.
"""

import asyncio
import json
import os
import sys

import httpx2
from mcp import Client
from mcp.client.streamable_http import streamable_http_client


def report(**event):
    print(json.dumps(event), flush=True)


async def ask_and_wait(url, mode, tool, arguments):
    headers = {"Authorization": f"Bearer {os.environ['TOKEN']}"}
    async with httpx2.AsyncClient(headers=headers, timeout=60) as http:
        async with Client(streamable_http_client(url, http_client=http), mode=mode) as client:
            view = (await client.call_tool(tool, arguments)).structured_content
            report(asked=view["id"], version=client.protocol_version)
            while view["outcome"] == "pending":
                view = (await client.call_tool("countersign_status", {"id": view["id"]})).structured_content
            return view["outcome"]


async def main(url, mode, tool, arguments):
    while True:
        try:
            return report(outcome=await ask_and_wait(url, mode, tool, json.loads(arguments)))
        except Exception as error:
            report(broken=repr(error))
            await asyncio.sleep(0.5)


asyncio.run(main(*sys.argv[1:]))
