"""The address that the editor posts to. The app's guard stands in front of it."""

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

_JSON = "application/json"


async def _exchange(request: Request) -> Response:
    # Another site's page cannot send this type without asking first, and is never answered.
    if request.headers.get("content-type") != _JSON:
        return Response(status_code=415)
    return await run_in_threadpool(_respond, await request.body())


def _respond(body: bytes) -> Response:
    import msgspec

    from corefcore.ui.screens.correct.exchange import Envelope, answer  # not needed to start

    try:
        envelope = msgspec.json.decode(body, type=Envelope)
    except ValueError as error:
        return Response(str(error), 400, media_type="text/plain")
    return Response(msgspec.json.encode(answer(envelope)), media_type=_JSON)


ROUTE = Route("/corefcore/edits", _exchange, methods=["POST"])
