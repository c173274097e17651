"""Runs this checkout's corefcore, or another's, so that two versions are timed in one run."""

import os
import sys
from pathlib import Path

HERE = Path(__file__).parents[1]
COREFCORE = (sys.executable, "-P", "-m", "corefcore")  # -P: not the current folder's


def environment_for(checkout: Path) -> dict[str, str]:
    """Another version gets a home of its own, since versions clear away each other's caches."""
    from corefcore.support.locations import cache_folder

    own = {"PYTHONPATH": str(checkout.resolve())}
    if is_other(checkout):
        own["COREFCORE_HOME"] = str(cache_folder() / "benchmarks" / checkout.resolve().name)
    return {**os.environ, **own}


def is_other(checkout: Path) -> bool:
    return checkout.resolve() != HERE.resolve()
