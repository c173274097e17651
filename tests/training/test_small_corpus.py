"""A few corrected documents adjust the bundled model; they do not replace it."""

from dataclasses import replace
from pathlib import Path

import pytest

from corefcore import Mention, Resolver, Span
from corefcore.providers.manifest import Manifest
from corefcore.support.errors import CorefcoreError
from corefcore.workspace import shelf

FLOOD = "Disaster.Flood"
UNRELATED = "Rebels bombed a bridge. Police arrested two men, and a court sentenced them."


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("COREFCORE_HOME", str(tmp_path))


def labels(resolver, text):
    return {m.text: m.subtype for m in resolver.resolve(text).annotation.mentions}


def corrected(resolver, number):
    """The resolver's output without “said”, and with a subtype of the annotator's own."""
    text = f"The flood killed {number + 2} people, officials said. A bridge collapsed."
    document = resolver.resolve(text)
    kept = [m for m in document.annotation.mentions if m.text not in ("said", "flood")]
    mentions = (Mention("flood", Span.of(4, 9), "flood", FLOOD), *kept)
    annotation = replace(document.annotation, mentions=mentions, hoppers=(), links=())
    return replace(document, id=f"story-{number}", annotation=annotation)


def test_corrections_are_learned_and_nothing_else_is_forgotten():
    bundled, lines = Resolver(), []
    documents = [corrected(bundled, number) for number in range(5)]
    folder, outcomes = shelf.train("encoder", documents, bundled, lines.append)
    assert "adjusted the bundled one: 2 words" in str(outcomes["triggers"])
    assert any("documents to fit on" in line for line in lines)
    assert shelf.name_of(folder) == "encoder-2"
    assert not {"triggers", "open_events", "pairs"} & Manifest.read(folder).components.keys()
    own, new = Resolver(folder), "The flood destroyed a school, the mayor said."
    assert labels(bundled, new).keys() == {"flood", "destroyed", "said"}
    assert labels(own, new) == {"flood": FLOOD, "destroyed": "Other.Event"}
    assert labels(Resolver(folder, typed_only=True), new) == {"flood": FLOOD}
    assert FLOOD in own.model.subtypes
    assert own.resolve(UNRELATED).annotation == bundled.resolve(UNRELATED).annotation


def test_a_version_1_adjusted_model_opens():
    own = Resolver(Path(__file__).parents[1] / "fixtures" / "model-v1-adjusted")
    assert labels(own, "The flood destroyed a school, he said.").keys() == {"flood", "destroyed"}
    known, bundled = own.model.pairs.known, Resolver().model.pairs.known
    assert known.linked - bundled.linked == {"": 9, "inundation|spate": 9}


def test_a_failed_training_says_why_and_leaves_no_model():
    empty = Resolver().resolve("Blue sky.")
    with pytest.raises(CorefcoreError, match="no annotated events"):
        shelf.train("../nothing", [empty], Resolver(), print)
    assert list(shelf.models()) == ["encoder", "broad", "classic"]
