"""Who gets in, and where the app listens, however it is started."""

import os
import re
import socket
import stat
import subprocess
import sys
from contextlib import contextmanager
from http.client import HTTPConnection

import psutil
import pytest

from corefcore.support.locations import APP_ROOT
from corefcore.ui.runtime.access import Keys, token_of

SOCKET = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
}
STARTS = {
    "corefcore": ["corefcore", "app", "--no-browser", "--workspace", "typo.sqlite", "--port"],
    "streamlit": [
        "streamlit",
        "run",
        str(APP_ROOT / "app.py"),
        "--server.headless=true",
        "--server.port",
    ],
}


@contextmanager
def running(start, folder):
    """Under settings meant for another app. 127.0.0.2 stands for an address that others reach."""
    (folder / ".streamlit").mkdir()
    (folder / ".streamlit/config.toml").write_text('[server]\nbaseUrlPath = "elsewhere"')
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    environment = os.environ | {"STREAMLIT_SERVER_ADDRESS": "127.0.0.2"}
    command = [sys.executable, "-m", *start, str(port)]
    with subprocess.Popen(
        command, cwd=folder, env=environment, stderr=subprocess.PIPE, text=True
    ) as app:
        try:
            said = ""
            while "corefcore is at" not in said:
                said += (line := app.stderr.readline())
                assert line, said
            yield port, said, psutil.Process(app.pid)
        finally:
            app.kill()


@pytest.mark.skipif(sys.platform != "linux", reason="needs a second loopback address")
@pytest.mark.parametrize("start", STARTS)
def test_the_announced_link_is_the_only_way_in(start, tmp_path):
    with running(STARTS[start], tmp_path) as (port, said, process):

        def ask(path, method="GET", **headers):
            connection = HTTPConnection("127.0.0.1", port)
            connection.request(method, path, headers=headers)
            return connection.getresponse()

        listening = [c.laddr for c in process.net_connections() if c.status == psutil.CONN_LISTEN]
        assert listening == [("127.0.0.1", port)]
        assert ("typo.sqlite is a new, empty workspace" in said) == (start == "corefcore")
        link = re.search(rf"http://localhost:{port}(/\?token=\S+)", said)[1]
        for path in ("/", "/documents", "/?token=wrong", "/media/a.json", "/_stcore/metrics"):
            assert ask(path).status == 403
        assert b"Open the link that" in ask("/").read()
        assert ask("/_stcore/upload_file/a/b", "PUT").status == 403
        assert ask("/_stcore/stream", **SOCKET).status == 403
        admitted = ask(link)
        assert admitted.status == 200
        cookie = admitted.getheader("set-cookie").split(";")[0]
        assert ask("/documents", Cookie=cookie).status == 200
        assert ask("/_stcore/stream", Cookie=cookie, **SOCKET).status == 101


def test_the_token_stays_with_its_workspace_and_is_private(tmp_path, monkeypatch):
    first, second = tmp_path / "a.sqlite", tmp_path / "b.sqlite"
    assert token_of(first) == token_of(first) != token_of(second)
    assert stat.S_IMODE((tmp_path / "a.sqlite.token").stat().st_mode) == 0o600
    monkeypatch.setenv("COREFCORE_TOKEN", "chosen")
    assert token_of(first) == "chosen"


def test_the_link_on_the_browsers_command_line_works_once():
    keys = Keys("lasting")
    offers = (keys.ticket, keys.ticket, "", "lasting", "lasting")
    assert [keys.admit(offer) for offer in offers] == [True, False, False, True, True]
