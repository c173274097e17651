"""The server: who may use it, and the link that it announces.

`corefcore app` calls `serve`. Under `streamlit run app.py`, Streamlit serves, with `options`.
"""

import asyncio
import os
import runpy
import socket
import sys
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any
from urllib.parse import urlencode

import uvicorn
from starlette.middleware import Middleware

from corefcore.support.locations import APP_ROOT
from corefcore.ui.runtime import preloading, services
from corefcore.ui.runtime.access import Guard, Keys, token_of
from corefcore.ui.runtime.front import Front

# Set for other apps, these would override .streamlit/config.toml, and move or open up this one.
_FOREIGN_SETTINGS = (
    "STREAMLIT_SERVER_ADDRESS", "STREAMLIT_SERVER_BASE_URL_PATH", "STREAMLIT_SERVER_SSL_",
    "STREAMLIT_SERVER_ALLOWED_HOSTS", "STREAMLIT_SERVER_CORS_", "STREAMLIT_SERVER_ENABLE_",
    "STREAMLIT_BROWSER_",
)  # fmt: skip
# Streamlit's own values. It compresses nothing, since that costs more than it saves on loopback.
_SOCKETS: dict[str, Any] = {
    "ws_max_size": 200 * 2**20,
    "ws_ping_interval": 30,
    "ws_ping_timeout": 30,
    "ws_per_message_deflate": False,
}

_is_own_server = False


def serve(listener: socket.socket, open_browser: bool) -> None:
    global _is_own_server
    _is_own_server, port = True, listener.getsockname()[1]
    _drop_foreign_settings()
    # Headless, Streamlit asks nothing and writes nothing; the rest is in .streamlit/config.toml.
    os.environ.update(STREAMLIT_SERVER_HEADLESS="true", STREAMLIT_LOGGER_LEVEL="warning")
    sys.setswitchinterval(0.001)  # an edit waits this long after each query, while others compute
    keys = Keys(token_of(services.workspace().path))
    _announce(f"http://localhost:{port}/", keys, open_browser)
    asyncio.run(_run(listener, keys))


async def _run(listener: socket.socket, keys: Keys) -> None:
    front = Front()
    config = uvicorn.Config(Guard(front, keys), lifespan="off", log_level="warning", **_SOCKETS)
    serving = asyncio.create_task(uvicorn.Server(config).serve([listener]))
    app = (await asyncio.to_thread(runpy.run_path, str(APP_ROOT / "app.py")))["app"]
    lifespan = await asyncio.to_thread(app.lifespan)  # it reads every installed package's metadata
    async with lifespan(app):
        front.app.set_result(app)
        preloading.first_document()
        await serving


def options() -> dict[str, Any]:
    """For `st.App`: the guard and the announcement, unless `serve` sees to them."""
    import streamlit as st

    if _is_own_server:
        return {}
    if _drop_foreign_settings():  # `streamlit run` has read them already, and has served nothing
        os.closerange(3, 1024)  # with them, the socket that it has opened
        os.execv(sys.executable, [sys.executable, *sys.orig_argv[1:]])
    keys = Keys(token_of(services.workspace().path))

    @asynccontextmanager
    async def announce(_: st.App) -> AsyncIterator[None]:
        preloading.first_document()
        port, path = st.get_option("server.port"), st.get_option("server.baseUrlPath").strip("/")
        _announce(f"http://localhost:{port}/{path}", keys, not st.get_option("server.headless"))
        yield

    return {"middleware": [Middleware(Guard, keys)], "lifespan": announce}


def _announce(address: str, keys: Keys, open_browser: bool) -> None:
    link, once = (f"{address}?{urlencode({'token': key})}" for key in (keys.token, keys.ticket))
    print(f"corefcore is at {link} (Ctrl+C stops it)", file=sys.stderr, flush=True)
    if open_browser:
        threading.Thread(target=webbrowser.open, args=(once,), daemon=True).start()


def _drop_foreign_settings() -> bool:
    names = [name for name in os.environ if name.startswith(_FOREIGN_SETTINGS)]
    for name in names:
        del os.environ[name]
    return bool(names)
