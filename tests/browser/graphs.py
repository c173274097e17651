"""Clicks on a graph. It is a canvas, so the place to click comes from vis-network."""

_PLACE = """({ network }, id) => network.canvasToDOM(network.getPosition(id))"""
_SHOWN = """(canvas, kind) => canvas.network.body.data[kind].get().filter(item => !item.hidden)"""


def shown(page, kind):
    """The visible "nodes" or "edges", as vis-network has them."""
    page.wait_for_selector(".canvas canvas")
    return page.locator(".canvas").evaluate(_SHOWN, kind)


def click(page, id_, **options):
    canvas = page.locator(".canvas")
    canvas.click(position=canvas.evaluate(_PLACE, id_), **options)


def in_view(page, *ids):
    canvas = page.locator(".canvas")
    size, places = canvas.bounding_box(), (canvas.evaluate(_PLACE, id_) for id_ in ids)
    return all(0 < p["x"] < size["width"] and 0 < p["y"] < size["height"] for p in places)
