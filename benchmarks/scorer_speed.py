"""`corefcore score` as a whole process: `python -m benchmarks.scorer_speed`."""

import gzip
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

OFFICIAL = Path(__file__).parents[1] / "tests" / "scoring" / "official"
DOCUMENTS, RUNS = 200, 5


def measure(corpora: Path) -> dict[str, float]:
    small, large = _seconds(copies=1), _seconds(copies=10)
    return {
        f"corefcore score, {DOCUMENTS} documents (s)": small,
        f"corefcore score, {10 * DOCUMENTS:,} documents (s)": large,
        "corefcore score, cost of ten times the documents (ratio)": large / small,
    }


def _seconds(copies: int) -> float:
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"big-{side}.tbf") for side in ("gold", "system")]
        for path in paths:
            lines = gzip.decompress((OFFICIAL / f"{path.name}.gz").read_bytes())
            begin = b"#BeginOfDocument "
            path.write_bytes(
                b"".join(lines.replace(begin, b"%b%d-" % (begin, n)) for n in range(copies))
            )
        command = [sys.executable, "-m", "corefcore", "score", *map(str, paths)]
        timings = []
        for _ in range(RUNS):
            started = time.perf_counter()
            subprocess.run(command, check=True, capture_output=True)
            timings.append(time.perf_counter() - started)
    return median(timings)


if __name__ == "__main__":
    for label, value in measure(Path()).items():
        print(f"{label}: {value:.2f}")
