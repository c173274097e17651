import os
import tempfile
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

# Each worker has one core, on which idle BLAS threads would spin.
os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"

# Tests and the servers they start must not touch the user's own workspace or cache.
_home = tempfile.TemporaryDirectory(prefix="corefcore-tests-")
os.environ["COREFCORE_HOME"] = _home.name
# Results are cached by content, so every worker, server and run can share them.
CACHE = Path(__file__).parents[1] / ".pytest_cache" / "corefcore"
CACHE.mkdir(parents=True, exist_ok=True)
with suppress(OSError):  # Windows may refuse a link, which only costs time
    Path(_home.name, "cache").symlink_to(CACHE, target_is_directory=True)


@pytest.fixture(scope="session")
def shared():
    folder = Path(__file__).parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("needs the corpora and scorer cases in ../shared, which cannot be shipped")
    return folder
