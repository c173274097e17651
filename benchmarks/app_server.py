"""The app as a child process, and a Chromium to drive it; for benchmarks and browser tests."""

from __future__ import annotations

import secrets
import shutil
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlencode

from playwright.sync_api import Browser, Page, ViewportSize, sync_playwright

from benchmarks.checkouts import COREFCORE, HERE, environment_for

LOOPBACK = "127.0.0.1"
PROJECTOR = ViewportSize(width=1366, height=768)
START_SECONDS = 120
TOKEN = secrets.token_urlsafe()
_SETTLED = """async () => {
  for (let frames = 0; frames < 6; frames++) {
    await new Promise(requestAnimationFrame);
    const idle = document.querySelector("[data-test-script-state=notRunning] [data-testid=stMain]");
    if (!idle || idle.querySelector("[data-stale=true], [data-testid=stSkeleton]")) frames = -1;
  }
  return true;
}"""


class AppServer:
    """`corefcore app` on a free port, with its workspace and log in `folder`."""

    def __init__(
        self, folder: Path, *arguments: str | Path, home: Path | None = None, checkout: Path = HERE
    ) -> None:
        self.folder = folder
        self.workspace = folder / "workspace.sqlite"
        self.log = folder / "server.log"
        self.process: subprocess.Popen[bytes] | None = None
        with socket.socket() as probe:
            probe.bind((LOOPBACK, 0))
            self.port: int = probe.getsockname()[1]
        self.command = [*COREFCORE, "app", *map(str, arguments)]
        self.command += ["--workspace", str(self.workspace), "--port", str(self.port)]
        self.command.append("--no-browser")
        self._environment = environment_for(checkout) | {"COREFCORE_TOKEN": TOKEN}
        self._environment |= {"COREFCORE_HOME": str(home)} if home else {}

    def url(self, screen: str = "", **query: object) -> str:
        return f"http://{LOOPBACK}:{self.port}/{screen}?{urlencode(query | {'token': TOKEN})}"

    def start(self) -> None:
        with self.log.open("ab") as log:
            earlier_starts = self.output().count("corefcore is at")
            self.process = subprocess.Popen(
                self.command, cwd=self.folder, env=self._environment, stdout=log, stderr=log
            )
        deadline = time.monotonic() + START_SECONDS
        while self.process.poll() is None and time.monotonic() < deadline:
            if self.output().count("corefcore is at") > earlier_starts:
                return
            time.sleep(0.02)
        self.stop()
        raise RuntimeError(f"the app did not start:\n{self.output()}")

    def stop(self) -> None:
        """Kill it outright: nothing may depend on a clean exit."""
        if self.process is not None:
            self.process.kill()
            self.process.wait()

    def restart(self) -> None:
        self.stop()
        self.start()

    def output(self) -> str:
        return self.log.read_text(encoding="utf-8", errors="replace")

    def __enter__(self) -> AppServer:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()


def settle(page: Page) -> None:
    """Wait until the script has run and been drawn. Streamlit can lose a click before that."""
    page.wait_for_function(_SETTLED)


def find_chromium() -> str | None:
    names = ("chromium", "chromium-browser", "google-chrome", "chrome")
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        # Where there is no GPU, Chromium would spend the cores on emulating one.
        browser = playwright.chromium.launch(
            executable_path=find_chromium(), args=["--disable-gpu", "--disable-smooth-scrolling"]
        )
        try:
            yield browser
        finally:
            browser.close()
