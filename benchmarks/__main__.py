"""Regenerate the figures in docs/results.md.

    python -m benchmarks CORPORA [SECTION...] [--casie-model DIR] [--against CHECKOUT]

Each table stands between `<!-- section -->` and `<!-- end -->`; the text around it is kept.
"""

import argparse
import importlib
import inspect
import multiprocessing
import re
import tempfile
from collections.abc import Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import median

from benchmarks.markdown import table

RESULTS = Path(__file__).parents[1] / "docs" / "results.md"
_SECTION = re.compile(r"<!-- (\w+) -->\n.*?<!-- end -->", re.S)


def section_text(name: str, corpora: Path, casie_model: Path, against: Path | None) -> str:
    """A section is a module of this package with `measure`, or a part of `accuracy`."""
    if Path(__file__).with_name(f"{name}.py").exists():
        module = importlib.import_module(f"benchmarks.{name}")
        checkouts: list[dict[str, Path]] = [{}]
        if against and "checkout" in inspect.signature(module.measure).parameters:
            checkouts.insert(0, {"checkout": against})
        # The versions take turns, since a machine's speed drifts.
        rounds = [
            [module.measure(corpora, **checkout) for checkout in checkouts]
            for _ in range(getattr(module, "ROUNDS_OF_TURNS", 1))
        ]
        if isinstance(now := rounds[0][-1], str):
            return now
        columns = list(zip(*rounds, strict=True))
        rows = [[key, *(_figure(runs, key) for runs in columns)] for key in now]
        return table(["Measure", *(["Last release", "Now"] if checkouts[1:] else ["Value"])], rows)
    from benchmarks.accuracy import SECTIONS, Bench

    return SECTIONS[name](Bench(corpora, "test", casie_model))


def _figure(runs: Sequence[Mapping[str, float]], key: str) -> str:
    if key not in runs[0]:
        return ""
    value = median(run[key] for run in runs)
    if isinstance(value, int) or round(value, 1) >= 100:
        return f"{value:,.0f}"
    return f"{value:#.3g}"


def main() -> None:
    names = _SECTION.findall(RESULTS.read_text(encoding="utf-8"))
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("corpora", type=Path)
    arguments.add_argument("sections", nargs="*", help=", ".join(names))
    arguments.add_argument("--casie-model", type=Path, help="trained there if it does not exist")
    arguments.add_argument("--against", type=Path, help="the last release, to time beside this")
    options = arguments.parse_args()
    if unknown := set(options.sections) - set(names):
        arguments.error(f"no section {', '.join(unknown)}; choose from {', '.join(names)}")
    # By name, so that the workers can import it.
    measure = importlib.import_module("benchmarks.__main__").section_text
    with tempfile.TemporaryDirectory() as scratch:
        casie_model = options.casie_model or Path(scratch, "casie")
        for name in options.sections or names:
            # A process for each, so that none inherits another's caches or memory.
            with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
                given = (name, options.corpora, casie_model, options.against)
                text = pool.submit(measure, *given).result()
            print(text, end="\n\n", flush=True)
            _replace_section(name, text)


def _replace_section(name: str, text: str) -> None:
    def replacement(found: re.Match[str]) -> str:
        return f"<!-- {name} -->\n{text}\n<!-- end -->" if found[1] == name else found[0]

    page = _SECTION.sub(replacement, RESULTS.read_text(encoding="utf-8"))
    RESULTS.write_text(page, encoding="utf-8")


if __name__ == "__main__":
    main()
