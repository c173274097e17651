"""What other tools ask of a file, and the labels that a format cannot spell."""

import re
from xml.etree.ElementTree import fromstring

import pytest

from corefcore.core.document import Annotation, Argument, Document, Entity, Link, Mention, Span
from corefcore.formats import export_warnings, losses, render
from corefcore.formats.loading import read
from tests.formats.helpers import only, upload

TEXT = "They shut\r\ndown the\u00a0mill on Monday in an anti-war murder."


def at(words):
    return Span.of(TEXT.index(words), TEXT.index(words) + len(words))


ARGUMENTS = (
    Argument("Arg1", at("They"), "They", "PER"),
    Argument("Arg1", at("the\u00a0mill"), "the\u00a0mill", "FAC"),
    Argument("Time", at("Monday"), "Monday", "TIME"),
    Argument("Instrument", at("war"), "war", "WEA"),
)
MENTIONS = (
    Mention("E1", at("shut\r\ndown"), "shut\r\ndown", "Business.End-Org", "Actual", ARGUMENTS),
    Mention("E2", at("murder"), "murder", "Life.Die", "Actual"),
    Mention("E3", at("murder"), "murder", "Conflict.Attack"),
)
STORY = Document(
    "d", TEXT, Annotation(MENTIONS, (), (Link("member", "E1", "E2"),), (Entity(at("war"), "WEA"),))
)


def test_brat_quotes_the_very_characters_and_no_role_ends_in_a_digit():
    files = render([STORY], "brat")
    lines = files["d.ann"].decode().splitlines()
    for _, marked, words in (line.split("\t") for line in lines if line[0] == "T"):
        pieces = re.findall(r"(\d+) (\d+)", marked)
        assert words == " ".join(TEXT[int(start) : int(end)] for start, end in pieces)
    declared = re.findall(r"(\w+)\*:<ENTITY>", files["annotation.conf"].decode())
    used = re.findall(r" (\w+?)\d*:T", next(line for line in lines if line.startswith("E1")))
    assert set(used) == set(declared) == {"Arg1_", "Time", "Instrument"}
    assert only(upload(files)).annotation.mentions == MENTIONS


def test_conll_writes_a_double_tagged_word_once_and_says_so():
    rows = render([STORY], "conll")["events.conll"].decode().splitlines()
    assert [row.split("\t")[-1] for row in rows if "\tmurder\t" in row] == ["(1)"]
    assert "1 mention on the same words as another" in losses([STORY], "conll")


def test_a_conll_part_is_written_as_one():
    content = render([Document("nw/d-part2", "a")], "conll")["events.conll"]
    assert content.startswith(b"#begin document (nw/d); part 002\n")


def test_tbf_with_members_names_the_form_that_the_validator_accepts():
    assert "tbf-official" in export_warnings([STORY], "tbf")[-1]
    assert b"@Member" not in render([STORY], "tbf-official")["events.tbf"]
    assert "1 member link" in export_warnings([STORY], "tbf-official")[-1]


def test_rich_ere_has_its_required_attributes_and_fillers():
    files = render([STORY], "ere")
    root = fromstring(files["d.rich_ere.xml"])
    for tag, names in {
        "deft_ere": "kit_id doc_id source_type",
        "entity": "id type specificity",
        "entity_mention": "id noun_type source offset length",
        "event_mention": "id type subtype realis",
        "em_arg": "role realis",
    }.items():
        values = [element.get(name) for element in root.iter(tag) for name in names.split()]
        assert values and all(values), tag
    assert [mention.get("noun_type") for mention in root.iter("entity_mention")] == ["PRO", "NOM"]
    assert [filler.get("type") for filler in root.iter("filler")] == ["weapon", "time"]
    assert only(upload(files)).genre is None


@pytest.mark.parametrize("name", ["subtypes.json", "double-space-id.json"])
@pytest.mark.parametrize("format_name", ["tbf", "tbf-tokens", "ere", "corefud", "webanno-tsv"])
def test_own_labels_come_back(hazards, name, format_name):
    (document,) = read(hazards / name)
    again = only(upload(render([document], format_name)))
    assert again.annotation.mentions[0].subtype == document.annotation.mentions[0].subtype
    assert again.id == document.id or format_name in ("tbf-tokens", "webanno-tsv")


def test_a_label_or_id_that_changes_is_named(hazards):
    found = losses(read(hazards / "subtypes.json"), "brat")
    assert found == [
        "the ids of 1 document ('news/2014:1' becomes 'news_2014_1')",
        "the spelling of 1 label ('Protest march' becomes 'Protest_march')",
    ]


def test_plain_chains_need_no_layer_that_inception_lacks():
    plain = Annotation(tuple(Mention(m.id, m.span, subtype=m.subtype) for m in MENTIONS))
    files = render([Document("d", TEXT, plain)], "webanno-tsv")
    assert (list(files), b"custom" in files["d.tsv"]) == (["d.tsv"], False)
    assert list(render([STORY], "webanno-tsv")) == ["d.tsv", "TypeSystem.xml"]
