import pytest

from corefcore import read

ROWS = "Rebels,O\nshelled,B-Attack\nthe,O\ntown,O\n\nIt,O\nburned,B-Fire\n.,O\n"


@pytest.mark.parametrize("separator", [",", "\t"])
@pytest.mark.parametrize(
    "above", ["", "word,tag\n", "Events,March export\n", "Events,March export\n\nword,tag\n"]
)
def test_a_title_or_a_header_above_the_tokens_changes_nothing(tmp_path, above, separator):
    (path := tmp_path / "tokens.tsv").write_text((above + ROWS).replace(",", separator))
    (document,) = read(path, events=["Attack", "Fire"])
    assert document.text.split() == ["Rebels", "shelled", "the", "town", "It", "burned", "."]
    assert [mention.text for mention in document.annotation.mentions] == ["shelled", "burned"]
