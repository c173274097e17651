import os
import tempfile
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

# Tests and the servers they start must not touch the user's own workspace or cache.
_home = tempfile.TemporaryDirectory(prefix="corefcore-tests-")
os.environ["COREFCORE_HOME"] = _home.name


@pytest.fixture(scope="session")
def shared():
    folder = Path(__file__).parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("needs the corpora and scorer cases in ../shared, which cannot be shipped")
    return folder
