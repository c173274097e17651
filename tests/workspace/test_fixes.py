import pytest

from corefcore.workspace import edits
from corefcore.workspace.fixes import Fix, Mend
from corefcore.workspace.review import Advice
from tests.workspace.stories import GOLD, TEXT, after, groups, links, span, start

WRONG = start("Raid raid attack blast bombing", "killed>raid")


def mended(mend, *words, **labels):
    fix = Fix.from_query(Fix(mend, tuple(map(span, words)), **labels).to_query())
    state = after(WRONG, fix.remedy(after(WRONG), TEXT, Advice(), GOLD).edit)
    assert fix.remedy(state, TEXT, Advice(), GOLD) is None
    return state


def test_each_fix_is_one_edit_that_is_not_offered_again():
    assert groups(mended(Mend.SEPARATE, "attack", "blast")) == "Raid raid attack | blast bombing"
    assert groups(mended(Mend.JOIN, "raid", "strike")) == "Raid raid attack strike blast bombing"
    assert links(mended(Mend.SUBEVENT, "raid", "killed")) == "raid>killed"
    assert links(mended(Mend.UNLINK, "killed", "attack")) == ""
    assert mended(Mend.ADD, "talks", subtype="Contact.Meet").annotation.mentions[-1].text == "talks"
    assert "wounded" not in mended(Mend.DELETE, "wounded").annotation.by_id
    assert (
        mended(Mend.RETYPE, "wounded", subtype="Life.Die").annotation.by_id["wounded"].subtype
        == "Life.Die"
    )
    assert (
        mended(Mend.RESPAN, "killed", "killed two").annotation.by_id["killed"].text == "killed two"
    )


@pytest.mark.parametrize("query", ["", "[1]", '["add",[],"",""]', '["add",[[[5,2]]],"",""]'])
def test_a_link_that_makes_no_sense_is_no_fix(query):
    assert Fix.from_query(query) is None


def test_a_note_that_was_never_seen_is_not_overwritten():
    state = after(start(), edits.SetNote("raid", "theirs"))
    with pytest.raises(edits.Refusal, match="theirs") as raised:
        edits.SetNote("raid", "mine", seen="").apply(state, TEXT)
    notes = [
        r.edit.apply(state, TEXT)[0].annotation.by_id["raid"].note for r in raised.value.remedies
    ]
    assert notes == ["theirs / mine", "mine"]
