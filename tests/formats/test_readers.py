"""What each format's reader makes of a small invented file."""

import json
import re
import shutil
from pathlib import Path

import pytest

from corefcore.core.document import UNTYPED, Span
from corefcore.formats import WRITABLE, load
from corefcore.formats.loading import read
from tests.formats.helpers import links, only, refusal, triggers, upload, zipped


def covered(document):
    return [document.text[start:end] for start, end in document.annotation.coverage]


def test_ecb_plus_covers_the_sentences_with_a_mention(examples):
    (document,) = read(examples / "99_1ecb.xml")
    annotation = document.annotation
    assert document.id == "99_1ecb"
    assert triggers(document) == [["storm", "storm"], ["shut down"], ["hurt"]]
    assert {mention.subtype for mention in annotation.mentions} == {UNTYPED}
    assert annotation.layers == {"mentions", "hoppers", "entities"}
    assert len(covered(document)) == 3
    mill, again, monday = annotation.entities
    assert (mill.type, monday.type, monday.chain) == ("LOC_FAC", "TIME_DATE", "")
    assert mill.chain == again.chain != ""
    assert [document.text[slice(*token)] for token in document.tokens[0]][1] == "floods"


@pytest.mark.parametrize("given", ["file", "folder", "zip"])
def test_ecb_plus_covers_the_sentences_in_its_list(examples, tmp_path, given):
    table = "Topic,File,Sentence Number\n99,1ecb,1\n99,2ecb,2\n"
    (tmp_path / "99").mkdir()
    file = shutil.copy(examples / "99_1ecb.xml", tmp_path / "99")
    (tmp_path / "ECBplus_coreference_sentences.csv").write_text(table, encoding="utf-8")
    files = {str(p.relative_to(tmp_path)): p.read_bytes() for p in tmp_path.rglob("*.*")}
    report = {
        "file": lambda: load([file]),
        "folder": lambda: load([tmp_path]),
        "zip": lambda: upload({"a.zip": zipped(files)}),
    }[given]()
    assert covered(only(report)) == ["A storm hit Varnes on Monday ."]
    assert len(only(report).annotation.mentions) == 4
    assert ["sentences listed in" in w for w in report.warnings] == [True] * (given == "file")


def test_ecb_plus_without_its_list_says_so_once(examples):
    content = (examples / "99_1ecb.xml").read_bytes()
    report = upload({"99_1ecb.xml": content, "99_2ecb.xml": content.replace(b"99_1", b"99_2")})
    assert ["no ECBplus_coreference_sentences.csv" in w for w in report.warnings] == [True]


def test_ecb_ceo_links_instances_and_does_not_cover_bare_silver_mentions(examples):
    (document,) = read(examples / "99_1ecb.xml.xml")
    assert document.id == "99_1ecb"
    assert links(document) == [("subevent", "storm", "shut down")]
    assert document.annotation.layers == {"mentions", "hoppers", "subevents"}
    assert [m.note for m in document.annotation.mentions] == ["", "silver", "silver", "silver"]
    assert [sentence[:5] for sentence in covered(document)] == ["A sto", "The s"]


def test_meantime_has_roles_and_is_covered_from_the_top(examples):
    (document,) = read(examples / "meantime.xml")
    (argument,) = document.annotation.by_id["2"].arguments
    assert (argument.role, argument.text, argument.entity_type) == ("Arg1", "the mill", "ORG")
    assert [entity.type for entity in document.annotation.entities] == ["ORG", "ORG", "TIMEX3"]
    assert len(covered(document)) == 3


def test_hieve(examples):
    (document,) = read(examples / "hieve.xml")
    assert triggers(document) == [["storm", "storm"], ["shut"]]
    assert links(document) == [("subevent", "storm", "shut")]
    assert document.annotation.layers == {"mentions", "hoppers", "subevents"}
    assert document.headline == (0, 0)


def test_hieves_links_to_grandparents_are_dropped(examples, tmp_path):
    relation = "<SuperEventID>{}</SuperEventID><SubEventID>3</SubEventID><Type>SuperSub</Type>"
    extra = f"<HierarchyRelationInfo>{relation.format(1)}</HierarchyRelationInfo></Relations>"
    source = (examples / "hieve.xml").read_text(encoding="utf-8").replace("Coref", "SuperSub")
    (tmp_path / "closed.xml").write_text(source.replace("</Relations>", extra), encoding="utf-8")
    (document,) = read(tmp_path / "closed.xml")
    assert [(k.parent, k.child) for k in document.annotation.links] == [("1", "2"), ("2", "3")]


def test_casie_is_realigned_and_its_arguments_are_entities(examples):
    report = load([examples / "casie.json"])
    document = only(report)
    assert triggers(document) == [["stole", "The breach"]]
    first, second = document.annotation.mentions
    assert (first.subtype, second.realis) == ("Attack.Databreach", "Generic")
    (entity,) = document.annotation.entities
    assert (entity.span, entity.type) == (first.arguments[0].span, "Organization")
    assert entity.span.text(document.text) == "Marlow"
    assert ["realigned 2 spans" in warning for warning in report.warnings] == [True]


def test_wikievents_builds_its_text_and_fetches_its_chains(examples):
    (document,) = read(examples / "wikievents.jsonl")
    assert document.text == "Police held Ana\nShe was freed."
    (mention,) = document.annotation.mentions
    assert (mention.text, mention.subtype) == ("freed", "Justice.ReleaseParole.Unspecified")
    assert mention.arguments[0].entity_type == "PER"
    assert [entity.chain for entity in document.annotation.entities] == ["C1", "C1"]
    assert document.annotation.layers == {"mentions", "types", "arguments", "entities"}


def test_wikievents_without_entity_types_has_no_entity_layer(examples):
    content = (examples / "wikievents.jsonl").read_bytes().replace(b"PER", b"UNK")
    assert "entities" not in only(upload({"a.jsonl": content})).annotation.layers


def test_maven_ere_training_and_test_records(examples):
    training, test = read(examples / "maven.jsonl")
    assert triggers(training) == [["storm", "storm"], ["shut"]]
    assert links(training) == [("subevent", "storm", "shut")]
    assert training.annotation.mentions[2].subtype == "Process_end"
    assert (triggers(test), test.annotation.layers) == ([["hit"]], {"mentions", "types"})


def test_whole_numbers_may_be_written_as_data_frames_write_them(examples):
    content = (examples / "maven.jsonl").read_bytes().replace(b"[2, 3]", b'[2.0, "3"]')
    assert upload({"a.jsonl": content}).documents == read(examples / "maven.jsonl")


def test_conll(examples):
    (document,) = read(examples / "storm.conll")
    assert document.id == "nw/storm"
    assert triggers(document) == [["storm", "The storm"], ["shut"]]


def test_conll_parts_and_nested_mentions():
    rows = "d 0 0 a (1|(2)\nd 0 1 b (1\nd 0 2 c 1)|1)\n#end document\n"
    content = "".join(f"#begin document (d); part 00{n}\n{rows}" for n in (0, 1))
    first, second = upload({"a.v4_gold_conll": content}).documents
    assert (first.id, second.id) == ("d", "d-part1")
    assert triggers(first) == [["a"], ["a b c", "b c"]]


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("a (1\n#end document", "line 2: chain 1 is opened but never closed"),
        ("a 1)\n#end document", "line 2: chain 1 is closed but not open"),
        ("a B-PER\n#end document", "line 2: 'B-PER' is not like"),
        ("a (1)\n", "has no #end document"),
    ],
)
def test_bad_conll(rows, cause):
    assert cause in refusal({"a.conll": f"#begin document (d)\n{rows}"})


def test_brat_arguments_notes_and_entity_chains():
    lines = [
        "T1\tLife_Injure 12 16\thurt",
        "T2\tPER 0 3\tAna",
        "T3\tPER 8 10\tBo",
        "T4\tPER 23 26\tshe",
        "E1\tLife_Injure:T1 Victim:T2 Victim2:T3 Arg1:T4",
        "#1\tAnnotatorNotes E1\tboth of them",
        "A1\tNegation E1",
        "R1\tCoref Arg1:T2 Arg2:T4\t",
    ]
    report = upload({"a.ann": "\r\n".join(lines), "a.txt": "Ana and Bo, hurt, said she"})
    annotation = only(report).annotation
    (mention,) = annotation.mentions
    assert [argument.role for argument in mention.arguments] == ["Victim", "Victim", "Arg1"]
    assert mention.note == "both of them"
    assert [bool(entity.chain) for entity in annotation.entities] == [True, False, True]
    assert "Negation" in report.warnings[0]


def test_a_layer_in_one_brat_document_counts_for_its_folder():
    marked = "T1\tEvent 0 1\ta\nT2\tEvent 2 3\tb\n"
    files = {"x.ann": marked + "R1\tSubevent Arg1:T1 Arg2:T2", "y.ann": marked}
    report = upload(files | {"x.txt": "a b", "y.txt": "a b"})
    layers = [document.annotation.layers for document in report.documents]
    assert layers == [{"mentions", "hoppers", "subevents"}] * 2
    assert report.warnings[0].startswith("y.ann: counted as annotated for subevents")


MENTION = (
    '<event_mention id="em-1" type="LIFE" subtype="beborn" realis="ACTUAL">'
    '<trigger offset="5" length="4">born</trigger></event_mention>'
)


@pytest.mark.parametrize("source", ["source/nw/N_1.0002.xml", "raw/N_1.0002.cmp.txt"])
def test_ere_finds_its_source_in_another_folder(tmp_path, source):
    annotation = tmp_path / "ere" / "N_1.0002.rich_ere.xml"
    for path, text in ((annotation, f"<any>{MENTION}</any>"), (tmp_path / source, "<doc>born&")):
        path.parent.mkdir(parents=True)
        path.write_text(text, encoding="utf-8")
    for given in (annotation, annotation.parent, tmp_path):
        (document,) = read(given)
        assert (document.id, triggers(document)) == ("N_1.0002", [["born"]])
        assert document.annotation.mentions[0].subtype == "Life.Be-Born"


def test_a_kbp_release_gives_its_richest_file():
    nuggets = {"nuggets/a.event_nuggets.xml": f"<any>{MENTION}</any>", "source/a.txt": "<doc>born"}
    hoppers = {"hoppers/a.event_hoppers.xml": f"<any><hopper>{MENTION}</hopper></any>"}
    assert "hoppers" not in only(upload({"a.zip": zipped(nuggets)})).annotation.layers
    assert "hoppers" in only(upload({"a.zip": zipped(nuggets | hoppers)})).annotation.layers


def test_ere_without_its_source_can_still_be_scored():
    report = upload({"a.rich_ere.xml": f"<any>{MENTION}</any>"})
    assert only(report).annotation.mentions[0].span == Span.of(5, 9)
    assert "without its text" in report.warnings[0]


def test_markup_keeps_its_tags_and_may_hold_several_documents():
    first, second = '<DOC id="n1" type="story">A & B</DOC>\n', "<DOC><DOCNO> n2 </DOCNO></DOC>"
    documents = upload({"wire.sgm": first + second}).documents
    assert [(d.id, d.text) for d in documents] == [("n1", first), ("n2", second)]


def test_a_table_of_texts(examples):
    first, second = read(examples / "stories.csv")
    assert first.text == "Mill shuts\n\nA storm hit Varnes, and the mill shut.\nNobody was hurt."
    assert (first.id, first.headline, first.metadata) == ("s1", (0, 10), {"date": "2014-03-02"})
    assert (second.text, second.headline) == ("The café reopened.", None)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", 'sep=;\r\nID; Text \r\n\r\nx;"""Run"", he said"\r\n;\r\n'),
        ("a.csv", 'Stories of 2014,\n,\nDoc ID,Body\nx,"""Run"", he said"'),
        ("a.txt", 'id\ttext\nx\t"Run", he said\n'),
        ("a.json", json.dumps([{"id": "x", "content": '"Run", he said', "tags": []}])),
    ],
)
def test_tables_as_people_save_them(name, content):
    document = only(upload({name: content}))
    assert (document.id, document.text) == ("x", '"Run", he said')


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("id,words\n1,a", "no column is named text"),
        ("id,text\n", "headings but no rows"),
        ("text,Text\na,b", "two columns are named"),
        ("id,text\n1,Run, he said", "row 2: 3 cells under 2 headings"),
        ('id,text\n1,"Run\n2,Stop', "quotation mark is not closed"),
    ],
)
def test_ambiguous_tables_are_refused(content, cause):
    assert cause in refusal({"a.csv": content})


def test_json_lines_go_on_after_a_bad_line():
    report = upload({"a.jsonl": '{"text": "One"}\n{"text": \n{"text": null}\n{"text": "\\ud83d"}'})
    assert [(d.id, d.text) for d in report.documents] == [("a-1", "One"), ("a-4", "\ufffd")]
    assert report.failures[0].startswith("a.jsonl: line 2")
    assert report.warnings == ["a.jsonl: line 3: skipped: no text"]


def test_version_1_of_native_json_still_opens(examples):
    (document,) = read(examples / "version-1.json")
    annotation = document.annotation
    assert triggers(document) == [["Raids", "raids"], ["raid"], ["killed"]]
    assert links(document) == [("member", "raids", "raid"), ("subevent", "raid", "killed")]
    assert annotation.by_id["E4"].arguments[0].span == annotation.entities[0].span
    assert annotation.hopper_names == (("E1", "the raids"),)
    assert (document.genre, document.headline) == ("newswire", (0, 5))


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"version": 1', '"version": 2', "newer corefcore"),
        ("[[46, 52]]", "[[46, 520]]", "document raids: a span ends at 520"),
        ('"newswire"', '"poem"', "'poem' is no genre"),
        ('"id": "E3"', '"id": []', "annotation.mentions[2].id should be text"),
    ],
)
def test_bad_native_json(examples, old, new, cause):
    content = (examples / "version-1.json").read_text(encoding="utf-8")
    assert cause in refusal({"a.json": content.replace(old, new)})


def test_the_examples_in_the_manual_load_and_agree(examples):
    manual = (examples.parents[2] / "docs" / "formats.md").read_text(encoding="utf-8")
    blocks = [block.partition("\n")[2] for block in manual.split("```")[1::2]]
    native, tbf = (
        upload({"example": block}) for block in blocks if block.startswith(("{", "#Begin"))
    )
    assert native.warnings == tbf.warnings == []
    assert triggers(only(native)) == [["raid", "raid"], ["killed"]]
    assert links(only(native)) == links(only(tbf))


def test_the_manual_s_table_lists_every_format_that_is_written():
    manual = (Path(__file__).parents[2] / "docs" / "formats.md").read_text(encoding="utf-8")
    cells = [row.split("|")[3] for row in manual.split("## ")[1].splitlines() if row[:1] == "|"]
    assert set(re.findall(r"`([a-z-]+)`", " ".join(cells[1:]))) == set(WRITABLE)
