"""What a user downloads and installs, at the locked versions and with no extra. It needs PyPI."""

import subprocess
import sys
import tempfile
import venv
from pathlib import Path

from benchmarks.checkouts import HERE


def measure(corpora: Path) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as scratch:
        wheels, environment = Path(scratch, "wheels"), Path(scratch, "environment")
        install(wheels, environment)
        (own,) = wheels.glob("corefcore-*.whl")
        return {
            "corefcore's wheel (MB)": own.stat().st_size / 1e6,
            "Download, with all that it needs (MB)": _megabytes(wheels),
            "Installed, with all that it needs (MB)": _megabytes(environment),
        }


def install(wheels: Path, environment: Path) -> None:
    """Fetches and builds into `wheels`, and installs from there alone."""
    pip = [sys.executable, "-m", "pip", "--quiet"]
    lock = HERE / "requirements.lock"
    subprocess.run([*pip, "wheel", "--constraint", lock, "-w", wheels, HERE], check=True)
    venv.create(environment, symlinks=sys.platform != "win32")
    files = sorted(wheels.glob("*.whl"))
    subprocess.run([*pip, "--python", environment, "install", "--no-index", *files], check=True)


def _megabytes(folder: Path) -> float:
    return sum(f.lstat().st_size for f in folder.rglob("*") if f.is_file()) / 1e6


if __name__ == "__main__":
    for label, value in measure(Path()).items():
        print(f"{label}: {value:.0f}")
