"""`corefcore score` as a whole process: `python -m benchmarks.scorer_speed [CHECKOUT...]`."""

import gzip
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from benchmarks.checkouts import COREFCORE, HERE, environment_for, report

OFFICIAL = HERE / "tests" / "scoring" / "official"
DOCUMENTS = 200
ROUNDS_OF_TURNS = 5


def measure(corpora: Path, checkout: Path = HERE) -> dict[str, float]:
    small, large = _seconds(checkout, copies=1, runs=5), _seconds(checkout, copies=10, runs=1)
    return {
        f"corefcore score, {DOCUMENTS} documents (s)": small,
        f"corefcore score, {10 * DOCUMENTS:,} documents (s)": large,
        "corefcore score, cost of ten times the documents (ratio)": large / small,
    }


def _seconds(checkout: Path, copies: int, runs: int) -> float:
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"big-{side}.tbf") for side in ("gold", "system")]
        for path in paths:
            lines = gzip.decompress((OFFICIAL / f"{path.name}.gz").read_bytes())
            begin = b"#BeginOfDocument "
            path.write_bytes(
                b"".join(lines.replace(begin, b"%b%d-" % (begin, n)) for n in range(copies))
            )
        command, environment = [*COREFCORE, "score", *map(str, paths)], environment_for(checkout)
        timings = []
        for _ in range(runs):
            started = time.perf_counter()
            subprocess.run(command, check=True, capture_output=True, env=environment)
            timings.append(time.perf_counter() - started)
    return median(timings)


if __name__ == "__main__":
    report(measure, Path(), sys.argv[1:])
