import pytest

from corefcore.support.errors import CorefcoreError
from corefcore.workspace import DEFAULT_ANNOTATOR, team


def test_nothing_is_hidden_under_the_name_that_every_visitor_starts_with(workspace):
    with pytest.raises(CorefcoreError, match="your own name"):
        team.show(workspace, "news", DEFAULT_ANNOTATOR, "gold", False)
    assert not workspace.setup("news").hides_anything
    team.show(workspace, "news", "lead", "gold", False)
    team.show(workspace, "news", "ann", "suggestions", False)
    setup = workspace.setup("news")
    assert [setup.suggests_to(name) for name in ("lead", "ann")] == [True, False]
    assert not setup.shows_gold_to(DEFAULT_ANNOTATOR)
