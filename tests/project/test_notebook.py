"""The example notebook, run by IPython in a process of its own, as a kernel would."""

import json
import subprocess
import sys
from pathlib import Path

DOCS = Path(__file__).parents[2] / "docs"
RUNNER = """
import json, sys
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from traitlets.config import Config

shell, shown = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False})), []
shell.display_formatter.active_types = ["text/plain", "text/html"]
for cell in json.load(open("example.ipynb", encoding="utf-8"))["cells"]:
    if cell["cell_type"] == "code":
        with capture_output(display=False) as printed:
            ran = shell.run_cell("".join(cell["source"]))
        ran.raise_error()
        shown.append(shell.display_formatter.format(ran.result)[0] | {"printed": printed.stdout})
print(json.dumps({"cells": shown, "streamlit": "streamlit" in sys.modules}))
"""


def test_the_notebook_runs_and_shows_its_values_without_streamlit(tmp_path, monkeypatch):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    done = subprocess.run([sys.executable, "-c", RUNNER], cwd=DOCS, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    result = json.loads(done.stdout)
    stepper, links, why, document, report, errors, comparison = result["cells"]
    assert not result["streamlit"]
    assert stepper["text/html"].startswith("<iframe")
    assert "arrested" in links["text/html"]
    assert "Learned: " in why["printed"]
    assert ">blast</span>" in document["text/html"]
    assert all(word in report["text/html"] for word in ("CoNLL", "LEA", "gain"))
    assert "link" in errors["text/plain"]
    assert "change" in comparison["text/html"]
