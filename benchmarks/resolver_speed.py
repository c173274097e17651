"""The resolver's cost against a stock Stanza parse, with two workers, and on long documents."""

import multiprocessing
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from statistics import median

import psutil

from corefcore import Document, Resolver, read, write
from recipes.export_syntax import STANZA_MODELS

STORIES = 10
STORY_WORDS = 500
THROUGHPUT_DOCUMENTS = 120


def measure(corpora: Path) -> dict[str, float]:
    documents = read(corpora / "hieve" / "train.zip", corpora / "casie" / "dev.zip")
    words = " ".join(document.text for document in documents).split()
    stories = [" ".join(words[n * STORY_WORDS : (n + 1) * STORY_WORDS]) for n in range(STORIES)]
    stock, ours = _against_stanza(stories)
    (short_time, short_memory), (long_time, long_memory) = (
        _in_fresh_process(texts) for texts in (stories, ["\n\n".join(stories)])
    )
    plain = [Document(d.id, d.text) for d in documents[:THROUGHPUT_DOCUMENTS]]
    one, two = (_command_seconds(plain, jobs) for jobs in (1, 2))
    return {
        "500-word story, raw text to hierarchy, warm, median (s)": median(ours),
        "The same, over a stock Stanza parse (ratio)": sum(ours) / sum(stock),
        "A document ten times as long, time (ratio)": long_time / (short_time / STORIES),
        "A document ten times as long, peak memory (ratio)": long_memory / short_memory,
        f"`resolve --jobs 2` over `--jobs 1`, {len(plain)} documents (ratio)": one / two,
    }


def _seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def _against_stanza(stories: list[str]) -> tuple[list[float], list[float]]:
    """Turn about in one process, with the same models and one thread each."""
    import stanza

    resolver, folder = Resolver(), str(STANZA_MODELS)
    stock = stanza.Pipeline("en", dir=folder, download_method=None, verbose=False)
    for work in (resolver.resolve, stock):
        work(stories[-1][::-1][:200] + " Police arrested a man after the attack.")
    timings = [[_seconds(partial(work, s)) for work in (stock, resolver.resolve)] for s in stories]
    return [pair[0] for pair in timings], [pair[1] for pair in timings]


def _in_fresh_process(texts: list[str]) -> tuple[float, float]:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(_time_and_memory, texts).result()


def _time_and_memory(texts: list[str]) -> tuple[float, float]:
    resolver = Resolver()
    resolver.resolve("Police arrested a man after the attack. The attack killed two.")
    seconds = sum(_seconds(partial(resolver.resolve, text)) for text in texts)
    return seconds, _peak_memory()


def _peak_memory() -> float:
    if sys.platform == "win32":
        return psutil.Process().memory_info().peak_wset
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss


def _command_seconds(documents: list[Document], jobs: int) -> float:
    with tempfile.TemporaryDirectory() as folder:
        source, output = Path(folder, "in.json"), Path(folder, "out.tbf")
        write(documents, source)
        command = [sys.executable, "-m", "corefcore", "resolve", str(source), "-o", str(output)]
        command += ["--jobs", str(jobs)]
        return _seconds(partial(subprocess.run, command, check=True, capture_output=True))


if __name__ == "__main__":
    for label, value in measure(Path(sys.argv[1])).items():
        print(f"{label}: {value:.2f}")
