"""The peak memory of `resolve` on few and on many documents, each a file of one short sentence."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.checkouts import COREFCORE, HERE, environment_for

COUNTS = (200, 20_000)
_UNIT = 1 if sys.platform == "darwin" else 1024  # of ru_maxrss, in bytes


def measure(corpora: Path) -> dict[str, float]:
    figures = {}
    for count in COUNTS:
        megabytes, seconds = _cost(count)
        figures[f"`resolve`, {count:,} short documents, peak memory (MB)"] = megabytes
        figures[f"`resolve`, {count:,} short documents (s)"] = seconds
    return figures


def _cost(count: int) -> tuple[float, float]:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "in").mkdir()
        for number in range(count):
            Path(folder, "in", f"{number}.txt").write_text(f"{number} died.")
        command = [*COREFCORE, "resolve", "in", "-o", "out.json", "--decisions", "out.csv"]
        environment = environment_for(HERE) | {"COREFCORE_HOME": folder}
        started = time.perf_counter()
        with subprocess.Popen(command, cwd=folder, env=environment) as process:
            _, status, usage = os.wait4(process.pid, 0)
        if status:
            raise RuntimeError(f"resolve failed on {count} documents")
        return usage.ru_maxrss * _UNIT / 1e6, time.perf_counter() - started


if __name__ == "__main__":
    for label, value in measure(Path()).items():
        print(f"{label}: {value:.0f}")
