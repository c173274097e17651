"""Where corefcore finds its own files and keeps the user's."""

import os
from pathlib import Path

import platformdirs

PACKAGE = Path(__file__).parents[1]
MODELS = PACKAGE / "models"
# A wheel carries app.py, pages/ and sample_docs/ inside the package; a checkout, beside it.
APP_ROOT = PACKAGE / "_app" if (PACKAGE / "_app").is_dir() else PACKAGE.parent
SAMPLES = APP_ROOT / "sample_docs"
SAMPLE_COLLECTION_FOLDER = APP_ROOT / "sample_collection"


def data_folder() -> Path:
    """The folder of the default workspace. `COREFCORE_HOME` overrides it."""
    home = os.environ.get("COREFCORE_HOME")
    return (
        Path(home).expanduser()
        if home
        else platformdirs.user_data_path("corefcore", appauthor=False)
    )


def cache_folder() -> Path:
    """The folder for whatever can be recomputed. `COREFCORE_HOME` overrides it."""
    home = os.environ.get("COREFCORE_HOME")
    if home:
        return Path(home, "cache").expanduser()
    return platformdirs.user_cache_path("corefcore", appauthor=False)
