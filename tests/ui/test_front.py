import asyncio
from concurrent.futures import ThreadPoolExecutor

from starlette.responses import PlainTextResponse

from corefcore.ui.runtime.front import Front


async def answer(front, path, method="GET"):
    sent = []

    async def send(message):
        sent.append(message)

    scope = {"type": "http", "method": method, "path": path, "headers": []}
    await front(scope, asyncio.Event().wait, send)
    return sent[0]["status"], b"".join(message.get("body", b"") for message in sent)


def test_the_page_is_served_at_once_and_other_requests_wait_for_the_app():
    async def visit():
        front = Front()
        edit = asyncio.create_task(answer(front, "/corefcore/edits", "POST"))
        status, page = await answer(front, "/")
        assert status == 200 and b"<script" in page
        assert (await answer(front, "/static/../../config.py"))[0] == 404
        assert not edit.done()
        front.app.set_result(PlainTextResponse("the app"))
        assert await edit == await answer(front, "/") == (200, b"the app")

    with ThreadPoolExecutor(1) as pool:  # Playwright may have a loop running in this thread
        pool.submit(asyncio.run, visit()).result()
