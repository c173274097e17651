import pytest

from corefcore.cli.inputs import reported
from corefcore.core.document import Annotation, Document, Mention, Span
from corefcore.formats import in_same_units, load, render
from corefcore.formats.loading import read
from corefcore.support.errors import CorefcoreError
from tests.formats.helpers import links, only, refusal, tbf, triggers, upload

TEXT = "They shut it down."
TABLE = (
    "token_id\tstr\tbegin\tend\nt1\tThey\t0\t3\nt2\tshut\t5\t8\nt3\tit\t10\t11\nt4\tdown\t13\t16"
)
IN_TOKENS = tbf("E1|t2,t4|shut down|Business_End-Org|Actual")
IN_CHARACTERS = tbf("E1|5,9;13,17|shut down|Business_End-Org|Actual")


def test_without_text(examples):
    first, empty = read(examples / "storm.tbf")
    assert (first.text, first.annotation.hoppers) == ("", (("E1", "E2"), ("E3",)))
    assert links(first) == [("subevent", "storm", "shut")]
    assert empty.annotation.mentions == ()
    assert empty.annotation.layers == {"mentions", "types", "realis", "hoppers", "subevents"}


def test_mentions_keep_their_order_and_the_wildcard():
    content = tbf("E2|6,9;4,6|a|conflict.attack|other|0.9", "E1|0,2||NOT_ANNOTATED|NOT_ANNOTATED")
    first, second = only(upload({"a.tbf": content})).annotation.mentions
    assert (first.span, first.subtype, first.realis) == (Span.of(4, 9), "Conflict.Attack", "Other")
    assert (second.subtype, second.realis) == ("NOT_ANNOTATED", "NOT_ANNOTATED")


@pytest.mark.parametrize("place", ["d.txt", "source/D.TXT"])
def test_text_beside_it_is_joined(tmp_path, place):
    (tmp_path / "source").mkdir()
    (tmp_path / place).write_text(TEXT, encoding="utf-8")
    (tmp_path / "a.tbf").write_text(IN_CHARACTERS, encoding="utf-8")
    for given in (tmp_path, tmp_path / "a.tbf"):
        assert triggers(only(load([given]))) == [["shut down"]]


def test_another_text_of_the_same_name_stays_apart():
    report = upload({"a.tbf": IN_CHARACTERS, "d.txt": "Something else entirely."})
    assert [document.text for document in report.documents] == ["", "Something else entirely."]
    assert "not joined with d.txt" in report.warnings[0]


def test_a_corpus_file_of_the_same_name_is_not_taken_for_the_text(examples):
    report = upload({"a.tbf": tbf(), "d.xml": (examples / "hieve.xml").read_bytes()})
    assert [len(document.annotation.mentions) for document in report.documents] == [0, 3]


def test_one_odd_quote_keeps_its_offsets():
    content = tbf("E1|0,4|They|a|b", "E2|5,9|close|a|b", "E3|10,12|it|a|b")
    report = upload({"a.tbf": content, "d.txt": TEXT})
    assert triggers(only(report)) == [["They"], ["shut"], ["it"]]
    assert "line 3: E2 quotes 'close'" in report.warnings[0]


def test_tokens_without_a_table_weigh_one_each_and_are_written_back():
    document = only(upload({"a.tbf": IN_TOKENS}))
    assert document.annotation.mentions[0].span.pieces == ((2, 3), (4, 5))
    assert document.metadata == {"offsets": "tokens"}
    assert b"\tt2,t4\t" in render([document], "tbf")["events.tbf"]
    with pytest.raises(CorefcoreError, match="has token offsets"):
        render([document], "brat")


def test_tokens_with_a_table_become_characters():
    document = only(upload({"a.tbf": IN_TOKENS, "tkn/d.tab": TABLE, "d.txt": TEXT}))
    assert triggers(document) == [["shut down"]]


def test_sides_are_brought_to_the_same_units():
    bare = only(upload({"a.tbf": IN_TOKENS}))
    tabled = only(upload({"a.tbf": IN_TOKENS, "d.tab": TABLE}))
    characters = only(upload({"a.tbf": IN_CHARACTERS}))
    assert in_same_units([tabled], [bare]) == ([bare], [bare])
    assert in_same_units([tabled], [characters]) == ([tabled], [characters])
    with pytest.raises(CorefcoreError, match="one side counts tokens and the other characters"):
        in_same_units([characters], [bare])


@pytest.mark.parametrize("text", [{}, {"d.txt": TEXT}])
def test_sides_with_different_token_tables_are_compared_in_characters(text):
    finer = "t1\tTh\t0\t1\nt2\tey\t2\t3\nt3\tshut\t5\t8\nt4\tit\t10\t11\nt5\tdown\t13\t16"
    gold = only(upload({"a.tbf": IN_TOKENS, "d.tab": TABLE, **text}))
    system = only(upload({"a.tbf": IN_TOKENS.replace("t2,t4", "t3,t5"), "d.tab": finer, **text}))
    spans = {side.annotation.mentions[0].span for (side,) in in_same_units([gold], [system])}
    assert spans == {Span(((5, 9), (13, 17)))}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (tbf("E1|0,3|a|Life_Die"), "line 2: 6 of 7 tab-separated columns"),
        (tbf("E1|3,3|a|b|c"), "line 2: the span 3,3 is empty"),
        (tbf("E1|3,x|a|b|c"), "line 2: an offset should be a whole number, not 'x'"),
        (tbf("E1|3,4,5|a|b|c"), "neither like 4,9 nor like t3,t4"),
        (tbf("E1|t3|a|b|c", "E2|3,4|a|b|c"), "line 3: token and character offsets are mixed"),
        (tbf("@Coreference|R1|E1,E2", "@Coreference|R2|E2,E3"), "E2 is in the hopper on line 2"),
        (tbf("@Subevent|R1|E1"), "needs two mentions"),
        ("#BeginOfDocument d\n", "has no #EndOfDocument"),
        ("run\td\tE1\t0,3\ta\tb\tc", "no #BeginOfDocument"),
    ],
)
def test_bad_files_are_refused(content, cause):
    assert cause in refusal({"a.tbf": content})


@pytest.mark.parametrize(
    ("more", "cause"),
    [(tbf(), "id d is used twice"), ("run\td\tE1\t0,3\ta\tb\tc", "1 line outside any document")],
)
def test_nothing_is_dropped_in_silence(more, cause):
    report = upload({"a.tbf": tbf() + more})
    assert len(report.documents) == 1
    assert cause in report.failures[0]


def test_an_empty_answer_is_no_failure(tmp_path):
    (path := tmp_path / "a.tbf").write_bytes(b"\n")
    report = reported(load([path]), [path], may_be_empty=True)
    assert (report.documents, report.failures) == ([], [])
    assert "a.tbf: holds no documents" in report.warnings[0]
    with pytest.raises(CorefcoreError, match="no documents could be read"):
        reported(load([path]), [path])


@pytest.mark.parametrize(
    ("cells", "pieces"), [("2,4|shut down", ((2, 3), (4, 5))), ("5,14|shut down", ((5, 14),))]
)
def test_bare_numbers_are_tokens_where_the_words_say_so(cells, pieces):
    document = only(upload({"a.tbf": tbf(f"E1|{cells}|a|b")}))
    assert document.annotation.mentions[0].span.pieces == pieces


def test_a_text_beside_it_that_changes_a_span_is_mentioned():
    report = upload({"a.tbf": tbf("E1|4,9|shut|a|b"), "d.txt": TEXT})
    assert "trimmed white space from 1 span" in report.warnings[0]


def test_a_missing_realis_does_not_come_back_as_a_label():
    mention = Mention("E1", Span.of(0, 4), "raid", "Conflict.Attack")
    gold = Annotation((mention,), layers=frozenset({"mentions", "types", "hoppers"}))
    assert only(upload(render([Document("d", "", gold)], "tbf"))).annotation == gold
