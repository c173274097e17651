"""Clicks on a graph. It is a canvas, so the place to click comes from vis-network."""

_PLACE = """(canvas, [kind, id]) => {
  const network = canvas.network;
  if (kind === "node") return network.canvasToDOM(network.getPosition(id));
  return network.canvasToDOM(network.body.edges[id].edgeType.getPoint(0.6));
}"""
_SHOWN = """(canvas, kind) => canvas.network.body.data[kind].get().filter(item => !item.hidden)"""


def shown(page, kind):
    """The visible "nodes" or "edges", as vis-network has them."""
    page.wait_for_selector(".canvas canvas")
    return page.locator(".canvas").evaluate(_SHOWN, kind)


def click(page, kind, id_, **options):
    canvas = page.locator(".canvas")
    canvas.click(position=canvas.evaluate(_PLACE, [kind, id_]), **options)
