"""The resolver's cost against a stock Stanza parse, with two workers, and on a long document.

python -m benchmarks.resolver_speed CORPORA [CHECKOUT...]
"""

import json
import subprocess
import sys
import tempfile
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from typing import NamedTuple

from benchmarks.checkouts import COREFCORE, HERE, environment_for, is_other, report
from corefcore import read

STORIES, STORY_WORDS = 10, 500
THROUGHPUT_STORIES = 30
_OURS = "import corefcore; work = corefcore.Resolver().resolve"
_STOCK = f"""
import stanza, torch
torch.set_num_threads(1)  # as corefcore gives its parser
folder = {str(HERE / "recipes" / "syntax")!r}
work = stanza.Pipeline("en", dir=folder, download_method=None, use_gpu=False, verbose=False)
"""
_LOOP = """
import json, resource, sys, time
for line in sys.stdin:
    wall, cpu = time.perf_counter(), time.process_time()
    work(json.loads(line))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    print(time.perf_counter() - wall, time.process_time() - cpu, peak, flush=True)
"""


class Cost(NamedTuple):
    wall: float
    cpu: float
    peak_memory: float


def measure(corpora: Path, checkout: Path = HERE) -> dict[str, float]:
    warming, *stories = stories_of(corpora, 1 + THROUGHPUT_STORIES)
    timed = stories[:STORIES]
    with _program(_STOCK, HERE) as parse, _program(_OURS, checkout) as resolve:
        parse(warming), resolve(warming)
        stock, ours = zip(*[(parse(story), resolve(story)) for story in timed], strict=True)
        long = resolve("\n\n".join(stories[STORIES : 2 * STORIES]))
    wall, stock_wall = (sum(cost.wall for cost in costs) for costs in (ours, stock))
    cpu, stock_cpu = (sum(cost.cpu for cost in costs) for costs in (ours, stock))
    figures = {
        "500-word story, raw text to hierarchy, warm, median (s)": median(c.wall for c in ours),
        "The same, over a stock Stanza parse (ratio)": wall / stock_wall,
        "The same in processor time, all threads (ratio)": cpu / stock_cpu,
        "A document ten times as long, time (ratio)": long.wall / (wall / STORIES),
        "A document ten times as long, peak memory (ratio)": long.peak_memory
        / ours[-1].peak_memory,
    }
    if not is_other(checkout):
        one, two = (_command_seconds(stories, jobs) for jobs in (1, 2))
        figures[f"`resolve` of {len(stories)} stories, `--jobs 1` (s)"] = one
        figures[f"`resolve` of {len(stories)} stories, `--jobs 2` (s)"] = two
    return figures


def stories_of(corpora: Path, count: int) -> list[str]:
    """News, cut to one length."""
    with warnings.catch_warnings(action="ignore"):
        documents = read(corpora / "hieve" / "train.zip")
    words = " ".join(document.text for document in documents).split()
    return [" ".join(words[n * STORY_WORDS : (n + 1) * STORY_WORDS]) for n in range(count)]


@contextmanager
def _program(setup: str, checkout: Path) -> Iterator[Callable[[str], Cost]]:
    """A process that does its `work` on each text, so that two can take turns."""
    command, pipe = [sys.executable, "-P", "-c", setup + _LOOP], subprocess.PIPE
    environment = environment_for(checkout)
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, env=environment) as process:

        def cost(text: str) -> Cost:
            assert process.stdin and process.stdout
            print(json.dumps(text), file=process.stdin, flush=True)
            return Cost(*map(float, process.stdout.readline().split()))

        yield cost


def _command_seconds(stories: list[str], jobs: int) -> float:
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "in.jsonl")
        source.write_text("".join(f"{json.dumps({'text': story})}\n" for story in stories))
        command = [*COREFCORE, "resolve", str(source), "-o", f"{folder}/out.tbf", f"--jobs={jobs}"]
        started = time.perf_counter()
        subprocess.run(command, check=True, capture_output=True, env=environment_for(HERE))
        return time.perf_counter() - started


if __name__ == "__main__":
    report(measure, Path(sys.argv[1]), sys.argv[2:])
