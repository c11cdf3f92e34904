"""The command line of `mechc-mcp`, and its server on stdio."""

import argparse
import asyncio
import signal
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from mcp import MCPError, types
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server

import mechc
from mechc.connection import DEFAULT_TIMEOUT_S
from mechc.files import user_path
from mechc.mcp import schemas
from mechc.mcp.tools import Tools
from mechc.private_server import ENDPOINT_HELP, endpoint_or_private
from mechc.typing_mistakes import number_argument


def main() -> int:
    parser = argparse.ArgumentParser(
        prog="mechc-mcp",
        description="An MCP server, on stdio, that builds sections, members, frames and parts.",
        epilog="TLS is set by the MECHC_TLS, MECHC_CA_CERT, MECHC_CLIENT_CERT, MECHC_CLIENT_KEY "
        "and MECHC_SERVER_NAME variables.",
    )
    add = parser.add_argument
    add("--version", action="version", version=mechc.__version__)
    add(
        "--out",
        type=user_path,
        default="output",
        metavar="FOLDER",
        help="the only place for files",
    )
    add("--endpoint", metavar="HOST:PORT", help=ENDPOINT_HELP)
    add(
        "--timeout",
        type=number_argument,
        default=DEFAULT_TIMEOUT_S,
        metavar="SECONDS",
        help="for each call",
    )
    options = parser.parse_args()
    # Python's own handler would wait for the thread that is reading stdin.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    with ExitStack() as stack:
        try:
            endpoint = stack.enter_context(endpoint_or_private(options.endpoint))
            client = mechc.AsyncClient(endpoint, timeout=options.timeout)
        except ValueError as error:
            parser.error(str(error))
        except OSError as error:
            parser.exit(1, f"mechc-mcp: {error}\n")
        asyncio.run(_serve(client, options.out.resolve()))
    return 0


async def _serve(client: mechc.AsyncClient, folder: Path) -> None:
    async def list_tools(_: Any, __: Any) -> types.ListToolsResult:
        try:
            listed, schema = await client.list_profiles(), await client.get_intent_schema()
        except mechc.Error as error:
            raise MCPError(types.INTERNAL_ERROR, str(error)) from None
        return types.ListToolsResult(tools=schemas.tools(listed, schema))

    async def call_tool(_: Any, params: types.CallToolRequestParams) -> types.CallToolResult:
        return await Tools(client, folder).call(params.name, params.arguments or {})

    server = Server(
        "mechc",
        version=mechc.__version__,
        instructions="Exact geometry, in mm and degrees: beams that hold pallet strapping, "
        f"frames of them, and general solid parts. Files are written into {folder}.",
        on_list_tools=list_tools,
        on_call_tool=call_tool,
    )
    async with client, stdio_server() as (incoming, outgoing):
        await server.run(incoming, outgoing, server.create_initialization_options())
