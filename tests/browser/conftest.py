"""Fixtures that drive the real app in Chromium.

`server` is one app for each worker, its workspace emptied for each test module; it has
`.url(screen, **query)`, `.restart()` and `.workspace`. `start_server(*arguments)` starts another.
`page` is a tab, and `new_page()` another visitor's. A test fails if a tab sends a request off this
machine, throws a script error or ends on an exception, or if the server logs a traceback.
"""

import os
from contextlib import ExitStack, closing
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from benchmarks.app_server import LOOPBACK, PROJECTOR, AppServer, chromium, find_chromium
from corefcore.workspace import Workspace

# The first parse loads the models, on a machine that may be busy.
PATIENCE_MS = 1000 * int(os.environ.get("PATIENCE_SECONDS", 90))
expect.set_options(timeout=PATIENCE_MS)


def pytest_collection_modifyitems(items):
    for item in items:
        if Path(__file__).parent in item.path.parents:
            item.add_marker(pytest.mark.browser)


@pytest.fixture(scope="session")
def browser():
    if find_chromium() is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs Chromium on the PATH")
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def shared_server(browser, tmp_path_factory):
    with AppServer(tmp_path_factory.mktemp("app")) as server:
        yield server


@pytest.fixture(scope="module")
def server(shared_server):
    with closing(Workspace(shared_server.workspace)) as workspace:
        workspace.delete_documents(workspace.document_ids())
        for name in workspace.runs():
            workspace.delete_run(name)
        for name in workspace.sieve_sets():
            workspace.delete_sieves(name)
    return shared_server


@pytest.fixture
def start_server(browser, tmp_path_factory):
    servers = []
    with ExitStack() as stack:

        def start(*arguments, **options):
            server = AppServer(tmp_path_factory.mktemp("app"), *arguments, **options)
            servers.append(stack.enter_context(server))
            return server

        yield start
    assert not [server.output() for server in servers if "Traceback" in server.output()]


@pytest.fixture(scope="session")
def idle_contexts():
    """A used context has Streamlit's scripts compiled, which is most of a page's cost."""
    return []


@pytest.fixture
def new_page(browser, shared_server, idle_contexts):
    faults, logged = [], len(shared_server.output())

    def check_address(request):
        address = urlsplit(request.url)
        if address.scheme not in ("data", "blob", "file") and address.hostname != LOOPBACK:
            faults.append(f"a request left the machine: {request.url}")

    def release(context, listeners):
        for page in context.pages:
            faults.extend(page.get_by_test_id("stException").all_inner_texts())
            page.close()
        for event, listener in listeners.items():
            context.remove_listener(event, listener)
        context.clear_cookies()
        idle_contexts.append(context)

    with ExitStack() as stack:

        def open_page(viewport=PROJECTOR, color_scheme="light", offline=False):
            context = idle_contexts.pop() if idle_contexts else browser.new_context()
            context.set_default_timeout(PATIENCE_MS)
            context.set_offline(offline)
            listeners = {
                "request": check_address,
                "page": lambda page: page.on("websocket", check_address),
                "weberror": lambda event: faults.append(f"script error: {event.error}"),
            }
            for event, listener in listeners.items():
                context.on(event, listener)
            stack.callback(release, context, listeners)
            page = context.new_page()
            page.set_viewport_size(viewport)
            page.emulate_media(color_scheme=color_scheme, reduced_motion="reduce")
            return page

        yield open_page
    faults += [log for log in [shared_server.output()[logged:]] if "Traceback" in log]
    assert not faults, "\n".join(faults)


@pytest.fixture
def page(new_page):
    return new_page()
