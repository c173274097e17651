"""What answers on the port while Streamlit is imported.

A browser takes longer to load Streamlit's page than Python takes to load Streamlit, so the two
happen side by side.
"""

import asyncio
from importlib.util import find_spec
from pathlib import Path

from starlette.middleware.exceptions import ExceptionMiddleware
from starlette.responses import FileResponse
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Receive, Scope, Send


class Front:
    """Serves the page and its scripts; any other request waits until `app` has its result."""

    def __init__(self) -> None:
        package = find_spec("streamlit")
        assert package is not None and package.origin is not None
        folder = Path(package.origin).with_name("static")
        self._page = folder / "index.html"
        self._files = ExceptionMiddleware(StaticFiles(directory=folder))
        self.app: asyncio.Future[ASGIApp] = asyncio.get_running_loop().create_future()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = self._stand_in(scope) or await asyncio.shield(self.app)
        await app(scope, receive, send)

    def _stand_in(self, scope: Scope) -> ASGIApp | None:
        if self.app.done() or scope.get("method") != "GET":
            return None
        if scope["path"] == "/":
            return FileResponse(self._page, headers={"Cache-Control": "no-cache"})
        return self._files if scope["path"].startswith("/static/") else None
