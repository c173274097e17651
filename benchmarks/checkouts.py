"""Runs this checkout's corefcore, or another's, so that two versions are timed in one run."""

import os
import sys
from collections.abc import Callable, Sequence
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


def report(
    measure: Callable[[Path, Path], dict[str, float]], corpora: Path, checkouts: Sequence[str]
) -> None:
    """Prints a benchmark's figures for each of these checkouts, or else for this one."""
    for place in [Path(name) for name in checkouts] or [HERE]:
        for label, value in measure(corpora, place).items():
            print(f"{place}: {label}: {value:.3f}", flush=True)
