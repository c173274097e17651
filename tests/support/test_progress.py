from itertools import count
from types import SimpleNamespace

from corefcore.support import progress


def test_a_long_wait_says_how_much_is_left(monkeypatch):
    monkeypatch.setattr(progress, "time", SimpleNamespace(monotonic=count(step=2).__next__))
    heard = []
    items = list(progress.each_document(range(100), "Reading", lambda *said: heard.append(said)))
    assert items == list(range(100))
    assert heard[0] == (0, "Reading document 1 of 100…")
    assert heard[10] == (0.1, "Reading document 11 of 100… About 3 minutes left.")
    assert heard[90][1].endswith("About 30 seconds left.")
