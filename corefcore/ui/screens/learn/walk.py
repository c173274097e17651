"""The guided walk on the page."""

from dataclasses import asdict
from functools import lru_cache

from corefcore.ui import graphs
from corefcore.ui.components import component
from corefcore.ui.screens.learn.scenes import plan_walk
from corefcore.ui.screens.sieves.stepper import STAGE_SCRIPTS, STAGE_STYLES, Replay
from corefcore.ui.text_view import Json

_walk = component("walk", [*STAGE_SCRIPTS, "learn/walk.js"], [*STAGE_STYLES, "learn/walk.css"])


def guided_walk(run: Replay) -> None:
    graphs.load_vis()
    _walk(key="walk", data={"run": run.view, "scenes": _scenes(run)})


@lru_cache(maxsize=16)
def _scenes(run: Replay) -> list[Json]:
    return [asdict(scene) for scene in plan_walk(run.trace)]
