import pytest

from corefcore import CorefcoreError, read

ROWS = "Rebels,O\nshelled,B-Attack\nthe,O\ntown,O\n\nIt,O\nburned,B-Fire\n.,O\n"


@pytest.mark.parametrize("separator", [",", "\t"])
@pytest.mark.parametrize(
    "above",
    [
        "",
        "March export,\n,\n",
        "Events\n",
        "word,tag\n",
        "Events,March export\n",
        "Events,March export\n\nword,tag\n",
    ],
)
def test_a_title_or_a_header_above_the_tokens_changes_nothing(tmp_path, above, separator):
    (path := tmp_path / "tokens.tsv").write_text((above + ROWS).replace(",", separator))
    (document,) = read(path, events=["Attack", "Fire"])
    assert document.text.split() == ["Rebels", "shelled", "the", "town", "It", "burned", "."]
    assert [mention.text for mention in document.annotation.mentions] == ["shelled", "burned"]


@pytest.mark.parametrize("name", ["tokens.tsv", "tokens.bio"])
def test_tags_are_read_in_either_letter_case(tmp_path, name):
    (path := tmp_path / name).write_text("we\to\nall\to\nwere\to\nlaid\tb-event\noff\ti-event\n")
    assert [mention.text for mention in read(path)[0].annotation.mentions] == ["laid off"]


def test_a_title_is_no_token_where_tags_have_no_prefix(tmp_path):
    (path := tmp_path / "tokens.tsv").write_text(
        "Our export\nThey\tO\nall\tO\nthen\tO\nfled\tEVENT\n"
    )
    assert read(path)[0].text == "They all then fled"


def test_tags_in_the_first_column_are_refused_with_the_cause(tmp_path):
    (path := tmp_path / "tokens.tsv").write_text("O\tThey\nEVENT\tfled\n")
    with pytest.raises(CorefcoreError, match="tags in the last column"):
        read(path)
