"""Streamlit's server: where it listens, who may use it, and the link that it announces."""

import gc
import os
import sys
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any
from urllib.parse import urlencode

import streamlit as st
from starlette.middleware import Middleware

from corefcore.support.locations import APP_ROOT
from corefcore.ui.runtime import services
from corefcore.ui.runtime.access import Guard, Keys, token_of

# Set for other apps, these would override .streamlit/config.toml, and move or open up this one.
_FOREIGN_SETTINGS = (
    "STREAMLIT_SERVER_ADDRESS", "STREAMLIT_SERVER_BASE_URL_PATH", "STREAMLIT_SERVER_SSL_",
    "STREAMLIT_SERVER_ALLOWED_HOSTS", "STREAMLIT_SERVER_CORS_", "STREAMLIT_SERVER_ENABLE_",
    "STREAMLIT_BROWSER_",
)  # fmt: skip


def serve(port: int) -> None:
    from streamlit.web import cli

    _drop_foreign_settings()
    # Headless, Streamlit asks nothing and writes nothing; the rest is in .streamlit/config.toml.
    flags = [f"--server.port={port}", "--server.headless=true", "--logger.level=warning"]
    gc.set_threshold(50_000)  # at the default, collecting pauses edits to a long document
    sys.setswitchinterval(0.001)  # an edit waits this long after each query, while others compute
    cli.main(["run", str(APP_ROOT / "app.py"), *flags], "streamlit", standalone_mode=False)


def options() -> dict[str, Any]:
    """For `st.App`."""
    if _drop_foreign_settings():  # `streamlit run` has read them already, and has served nothing
        os.closerange(3, 1024)  # with them, the socket that it has opened
        os.execv(sys.executable, [sys.executable, *sys.orig_argv[1:]])
    keys = Keys(token_of(services.workspace().path))

    @asynccontextmanager
    async def announce(_: st.App) -> AsyncIterator[None]:
        services.load_in_background()  # while the browser fetches the page
        print(f"corefcore is at {_link(keys.token)} (Ctrl+C stops it)", file=sys.stderr, flush=True)
        if services.launch().open_browser or not st.get_option("server.headless"):
            threading.Thread(
                target=webbrowser.open, args=(_link(keys.ticket),), daemon=True
            ).start()
        yield

    return {"middleware": [Middleware(Guard, keys)], "lifespan": announce}


def _link(token: str) -> str:
    path = st.get_option("server.baseUrlPath").strip("/")
    return f"http://localhost:{st.get_option('server.port')}/{path}?{urlencode({'token': token})}"


def _drop_foreign_settings() -> bool:
    names = [name for name in os.environ if name.startswith(_FOREIGN_SETTINGS)]
    for name in names:
        del os.environ[name]
    return bool(names)
