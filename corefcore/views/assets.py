"""The scripts and styles in web/, ready for a page that has no server to fetch them from."""

import json
import posixpath
import re
from pathlib import Path

from corefcore.views.hoppers import COLOURS

WEB = Path(__file__).parent / "web"
_IMPORTED = re.compile(r'^(import .*from ")([^"]+)', re.M)


def script(entry: str) -> str:
    """A module that runs `entry`, with its imports, and names its default export `main`."""
    sources: dict[str, str] = {}

    def add(path: str) -> str:
        def link(found: re.Match[str]) -> str:
            return found[1] + add(posixpath.normpath(f"{path}/../{found[2]}"))

        if path not in sources:
            sources[path] = _IMPORTED.sub(link, _read(path))
        return path

    add(entry)
    modules = embeddable(list(sources.items()))
    return f"{_read('loader.js')}const main = (await load({modules})).default;"


def styles(*paths: str) -> str:
    palette = "".join(f"--hopper-{index}: {colour};" for index, colour in enumerate(COLOURS))
    return "\n".join([f".root {{ {palette} }}", *map(_read, ("base.css", *paths))])


def embeddable(value: object) -> str:
    """JSON with no "<" in it, so that no text can close the element that holds it."""
    return json.dumps(value, separators=(",", ":")).replace("<", "\\u003c")


def _read(path: str) -> str:
    return (WEB / path).read_text(encoding="utf-8")
