"""Only a browser that has been given the workspace's token may use the port."""

import hashlib
import os
import secrets
from contextlib import suppress
from pathlib import Path

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

_HEALTH = "/_stcore/health"  # it says "ok", and tabs ask it while they wait to reconnect
_YEAR = 365 * 24 * 60 * 60
_HOW_TO_GET_IN = """<!doctype html>
<html lang="en"><meta charset="utf-8"><title>corefcore needs its link</title>
<meta name="color-scheme" content="light dark">
<body style="font: 1.1rem/1.5 system-ui; max-width: 36em; margin: 4em auto; padding: 0 1em">
<main><h1>corefcore needs its link</h1>
<p>Open the link that <code>corefcore app</code> printed when it started, which ends in
<code>?token=…</code>. This browser will remember it.</p>
<p>The token is also in a file beside the workspace, whose name ends in <code>.token</code>.
On a shared server, ask the person who started it.</p>
<form><label>Token <input name="token" type="password" size="34"></label> <button>Open</button>
</form></main></body></html>"""


class Keys:
    """The lasting token, and a ticket that works once.

    The ticket opens the browser, since other users of a machine can read any command line.
    """

    def __init__(self, token: str) -> None:
        self.token, self.ticket = token, secrets.token_urlsafe(24)
        proof = hashlib.sha256(token.encode(errors="surrogateescape")).hexdigest()
        self.cookie_name, self.cookie = f"corefcore_{proof[:8]}", proof[8:]

    def admit(self, offered: str) -> bool:
        if _same(offered, self.ticket):
            self.ticket = secrets.token_urlsafe(24)
            return True
        return _same(offered, self.token)


def token_of(workspace: Path) -> str:
    """It is kept beside the workspace, not in it, so that a backup does not carry it."""
    if chosen := os.environ.get("COREFCORE_TOKEN"):
        return chosen
    path = workspace.with_name(f"{workspace.name}.token")
    with suppress(OSError, UnicodeError):
        if kept := path.read_text(encoding="ascii").strip():
            return kept
    token = secrets.token_urlsafe(24)
    with suppress(OSError):  # in a folder that cannot be written, it lasts until the app stops
        path.unlink(missing_ok=True)
        path.touch(0o600, exist_ok=False)
        path.write_text(token, encoding="ascii")
    return token


class Guard:
    """Middleware in front of every route: pages, the session's socket, uploads and downloads."""

    def __init__(self, app: ASGIApp, keys: Keys) -> None:
        self._app, self._keys = app, keys

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        keys = self._keys

        async def remember(message: Message) -> None:
            if message["type"] == "http.response.start":
                cookie = f"{keys.cookie_name}={keys.cookie}; Path=/; Max-Age={_YEAR}"
                MutableHeaders(scope=message).append(
                    "set-cookie", f"{cookie}; HttpOnly; SameSite=Lax"
                )
            await send(message)

        if scope["type"] == "lifespan" or scope["path"] == _HEALTH:
            return await self._app(scope, receive, send)
        request = HTTPConnection(scope)
        if keys.admit(request.query_params.get("token", "")):
            return await self._app(scope, receive, remember)
        if _same(request.cookies.get(keys.cookie_name, ""), keys.cookie):
            return await self._app(scope, receive, send)
        refusal = HTMLResponse(_HOW_TO_GET_IN, 403) if scope["type"] == "http" else WebSocketClose()
        return await refusal(scope, receive, send)


def _same(offered: str, secret: str) -> bool:
    return secrets.compare_digest(*(s.encode(errors="replace") for s in (offered, secret)))
