import msgspec

from corefcore.pipeline.sieves.config import load_sieves
from corefcore.ui.runtime.session import Session
from corefcore.ui.screens.lab.draft import Draft
from corefcore.views.lab import SieveEdit


def test_edits_that_are_sent_again_are_made_once_and_only_to_their_own_draft():
    paper = load_sieves("paper")
    draft, other = Draft(Session(), paper), Draft(Session(), paper)
    first, second, third, *rest = (sieve.name for sieve in paper.sieves)
    changes = [
        {"sieve": first, "places": 1},
        {"sieve": second, "fields": {"enabled": False, "threshold": 0}},
        {"sieve": third, "remove": True},
    ]
    sent = [change | {"draft": draft.id, "number": n} for n, change in enumerate(changes, 1)]
    edits = msgspec.convert(sent, list[SieveEdit])
    for each in (draft, other):
        each.hear(edits[:1])
        each.hear(edits)
    assert not other.edited
    assert [sieve.name for sieve in draft.sieves.sieves] == [second, first, *rest]
    changed = draft.sieves.sieves[0]
    assert (changed.enabled, changed.threshold) == (False, 0)
    assert changed.conditions == paper.sieves[1].conditions

    draft.undo()
    draft.hear(edits)
    assert [sieve.name for sieve in draft.sieves.sieves] == [second, first, third, *rest]
