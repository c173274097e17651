"""The wheel holds the whole app, and runs away from the checkout without writing anywhere."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).parents[2]
PROBE = """
import sys
class NoExtras:
    def find_spec(name, *_):
        if name in ("torch", "stanza", "distributed"):
            raise ModuleNotFoundError(name)
sys.meta_path.insert(0, NoExtras)
import corefcore
from corefcore.support.locations import APP_ROOT
from streamlit.testing.v1 import AppTest
assert str(APP_ROOT).startswith(sys.argv[1]), APP_ROOT
assert (APP_ROOT / "app.py").is_file() and (APP_ROOT / ".streamlit/config.toml").is_file()
for page in sorted((APP_ROOT / "pages").glob("*.py")):
    app = AppTest.from_file(str(page), default_timeout=180).run()
    assert not app.exception and not app.error, (page.name, app.exception, app.error)
    print(page.stem)
print(len(corefcore.read(APP_ROOT / "sample_docs")))
print(corefcore.Resolver().resolve("Police arrested him.").annotation.mentions[0].subtype)
"""


def test_the_wheel(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", str(tmp_path)]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    site, elsewhere = tmp_path / "site", tmp_path / "elsewhere"
    elsewhere.mkdir()
    (built,) = tmp_path.glob("*.whl")
    assert built.stat().st_size < 90e6
    with zipfile.ZipFile(built) as wheel:
        large = (entry.filename for entry in wheel.infolist() if entry.file_size > 200_000)
        assert [name for name in large if not name.startswith("corefcore/models/")] == []
        wheel.extractall(site)
    installed = set(site.rglob("*"))
    ascii_locale = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    environment = os.environ | ascii_locale | {"PYTHONPATH": str(site)}
    run = subprocess.run(
        [sys.executable, "-B", "-c", PROBE, str(site)],
        cwd=elsewhere,
        env=environment,
        capture_output=True,
        text=True,
    )
    assert run.returncode == 0, run.stderr[-3000:]
    pages = sorted(page.stem for page in (ROOT / "pages").glob("*.py"))
    assert run.stdout.split() == [*pages, "9", "Justice.Arrest-Jail"]
    assert set(site.rglob("*")) == installed
    assert not list(elsewhere.iterdir())
