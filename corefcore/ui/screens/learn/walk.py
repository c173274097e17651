"""The guided walk on the page."""

from corefcore.ui.runtime.caches import caches
from corefcore.ui.runtime.components import component, load_vis
from corefcore.views.replay import Replay
from corefcore.views.scenes import plan_walk

_walk = component("learn/walk.js", "text.css", "stage.css", "cards.css", "learn/walk.css")


def guided_walk(run: Replay) -> None:
    load_vis()
    _walk({"run": run.view, "scenes": caches.call(plan_walk, run.trace)}, key="walk")
