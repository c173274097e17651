import pytest

from corefcore import formats
from corefcore.ui.runtime import services
from corefcore.ui.runtime.session import Session
from corefcore.ui.screens.sieves.paste import _open, as_file
from tests.workspace.stories import STORY


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("\nJury convicts driver\n\nA jury convicted him.", "jury-convicts-driver.txt"),
        ("<doc>\n<headline>Dam bursts</headline>\n<p>It rained.", "dam-bursts.txt"),
        ("Rain fell " * 50, "rain-fell-rain-fell-rain-fell-rain.txt"),
        ("../?!", "text.txt"),
    ],
)
def test_pasted_text_is_named_by_its_first_line(text, name):
    assert as_file(text) == {name: text.encode()}


def test_files_given_here_are_imported_as_on_the_documents_screen(tmp_path, monkeypatch):
    monkeypatch.setenv("COREFCORE_HOME", str(tmp_path))
    session, workspace = Session(), services.workspace()
    workspace.add_documents([STORY])
    tbf = formats.to_download([STORY], "tbf")[1]
    _open(session, as_file("Zeppelin lands") | {"a.txt": b"It rained.", "rival.tbf": tbf})
    assert session.document_id == "zeppelin-lands"
    assert workspace.document_ids() == ["story", "a", "zeppelin-lands"]
    assert workspace.runs() == ["rival"]
