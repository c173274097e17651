"""The sentences that the role network learns from."""

import re
from pathlib import Path

from corefcore.core.document import label_key
from corefcore.providers.manifest import Component
from recipes.roles.labelled import written_sentences
from tests.inline import resolver

BENCHMARKS = Path(__file__).parents[2] / "benchmarks" / "data"


def test_none_is_among_the_sentences_that_it_is_scored_on():
    lines = (path.read_text(encoding="utf-8") for path in BENCHMARKS.glob("roles-plain-*.txt"))
    scored = set(re.sub(r"\|[^\]}]*|[][{}]", "", "\n".join(lines)).splitlines())
    assert "A man fled. He was arrested on Saturday." in scored
    assert scored.isdisjoint(document.text for document, _ in written_sentences())


def test_it_knows_every_subtype_and_gives_each_a_time():
    model = resolver().model
    roles = model.part(Component.ARGUMENTS).judge.roles
    assert {key for key, own in roles.items() if "Time" in own} == {*map(label_key, model.subtypes)}
