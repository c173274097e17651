"""Fixtures that drive the real app in Chromium.

`server` is one app per test module, with an empty workspace; it has `.url(screen, **query)`,
`.restart()` and `.workspace`. `start_server(*arguments)` starts another. `page` is a tab, and
`new_page()` a tab of another visitor. A test fails if any of its tabs sends a request off this
machine, throws a script error or ends on an exception, or if the server logs a traceback.
"""

import os
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from benchmarks.app_server import LOOPBACK, PROJECTOR, AppServer, chromium, find_chromium

PATIENCE_MS = 90_000  # the first parse loads torch, on a machine that may be busy
expect.set_options(timeout=PATIENCE_MS)


def pytest_collection_modifyitems(items):
    for item in items:
        if Path(__file__).parent in item.path.parents:
            item.add_marker(pytest.mark.browser)


@pytest.fixture(scope="module")
def browser():
    if find_chromium() is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs Chromium on the PATH")
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def servers():
    started = []
    yield started
    for server in started:
        server.stop()


@pytest.fixture(scope="module")
def start_server(browser, servers, tmp_path_factory):
    def start(*arguments):
        servers.append(AppServer(tmp_path_factory.mktemp("app"), *arguments))
        servers[-1].start()
        return servers[-1]

    return start


@pytest.fixture(scope="module")
def server(start_server):
    return start_server()


@pytest.fixture
def new_page(browser, servers):
    faults, contexts = [], []
    logged = {server: len(server.output()) for server in servers}

    def check_address(request):
        address = urlsplit(request.url)
        if address.scheme not in ("data", "blob", "file") and address.hostname != LOOPBACK:
            faults.append(f"a request left the machine: {request.url}")

    with ExitStack() as stack:

        def open_page(**options):
            context = stack.enter_context(browser.new_context(**{"viewport": PROJECTOR} | options))
            context.set_default_timeout(PATIENCE_MS)
            context.on("request", check_address)
            context.on("page", lambda page: page.on("websocket", check_address))
            context.on("weberror", lambda event: faults.append(f"script error: {event.error}"))
            contexts.append(context)
            return context.new_page()

        yield open_page
        for page in (page for context in contexts for page in context.pages):
            faults += page.get_by_test_id("stException").all_inner_texts()
    logs = (server.output()[logged.get(server, 0) :] for server in servers)
    faults += [log for log in logs if "Traceback" in log]
    assert not faults, "\n".join(faults)


@pytest.fixture
def page(new_page):
    return new_page()
