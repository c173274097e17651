"""Faults that real files have, and the right reading of each."""

import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corefcore.core.document import Argument, Span
from corefcore.formats import load
from corefcore.formats.common import limits
from corefcore.formats.loading import read
from corefcore.support.errors import CorefcoreError
from tests.formats.helpers import only, refusal, tbf, triggers, upload, zipped


@pytest.mark.parametrize(
    ("folder", "warning"),
    [
        ("brat-clean", None),
        ("brat-crlf-counted", None),
        ("brat-crlf-uncounted", "line ends as one character"),
        ("brat-bom", None),
        ("brat-emoji-utf16", "UTF-16 units"),
        ("brat-equiv", None),
    ],
)
def test_every_brat_folder_reads_the_same(inputs, folder, warning):
    report = load([inputs / folder])
    document = only(report)
    assert triggers(document) == [["arrested", "arrest"], ["took in"]]
    labels = {(m.subtype, m.realis) for m in document.annotation.mentions}
    assert labels == {("Justice.Arrest-Jail", "Actual")}
    assert [warning in message for message in report.warnings] == [True] * bool(warning)
    assert ("\r" in document.text) == ("crlf" in folder)
    assert document.text.startswith("Port news")


@pytest.mark.parametrize("name", ["utf16", "cp1252", "wrapped", "tight", "capitals"])
def test_every_story_has_the_same_words(inputs, name):
    clean, other = read(inputs / "story-clean.txt", inputs / f"story-{name}.txt")
    assert other.text.lower().split() == clean.text.lower().split()
    assert (other.id, other.annotation) == (f"story-{name}", None)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("text", ["The café shut.", "“Café”, he said.\r\nIt cost £5 – no more. "])
def test_encodings_change_nothing(encoding, text):
    report = upload({"A.TXT": text.encode(encoding)})
    assert only(report).text == text
    assert ["read as" in warning for warning in report.warnings] == [True] * ("-8" not in encoding)


def test_a_stray_zero_byte_is_a_space():
    assert only(upload({"a.txt": "The mill shut.\0 It opened."})).text[14:] == "  It opened."


def test_rich_ere_finds_its_source_and_counts_its_markup(inputs):
    (document,) = read(inputs / "forum.rich_ere.xml")
    assert document.text == (inputs / "forum.xml").read_text(encoding="utf-8")
    assert triggers(document) == [["laid off", "laid off", "layoffs"]]
    first = document.annotation.mentions[0]
    assert (first.subtype, first.realis) == ("Personnel.End-Position", "Actual")
    assert first.arguments == (
        Argument("Person", Span.of(139, 152), "forty workers", "PER"),
        Argument("Time", Span.of(156, 163), "Tuesday", "TIME"),
    )
    assert document.genre == "forum"


TEXT = "Café 🚢 news\r\n\r\nA &amp; B <i>met</i> here,\r\nthen met again. 🚢 They parted."


@pytest.mark.parametrize(
    "count",
    [
        lambda before: len(before.replace("\r", "")),
        lambda before: len(before.encode("utf-16-le")) // 2,
        lambda before: len(before.encode()),
        lambda before: len(before.replace("\r", "").encode()),
        lambda before: len(before.replace("&amp;", "&")),
        lambda before: len(before.replace("<i>", "").replace("</i>", "")),
        lambda before: len(before) + 1,
    ],
)
def test_other_ways_of_counting_are_realigned_with_one_warning(count):
    text = TEXT * 30  # far enough for the drift to pass a nearer copy of the same word
    starts = [i for i in range(len(text)) if text.startswith("met", i)]
    lines = [
        f"T{n}\tEvent {count(text[:start])} {count(text[:start]) + 3}\tmet"
        for n, start in enumerate(starts)
    ]
    report = upload({"a.txt": text, "a.ann": "\n".join(lines)})
    assert [mention.span.start for mention in only(report).annotation.mentions] == starts
    assert len(report.warnings) == 1


def test_a_span_edge_in_white_space_is_trimmed():
    report = upload({"a.txt": "They\u00a0met there.", "a.ann": "T1\tEvent 4 9\tmet"})
    assert only(report).annotation.mentions[0].span == Span.of(5, 8)
    assert report.warnings == []


def test_a_trigger_that_is_not_in_the_text_is_named():
    failure = refusal({"a.txt": "They met.", "a.ann": "\nT1\tEvent 5 8\tran\nE1\tEvent:T1"})
    assert failure == "a.ann: line 2: E1 quotes 'ran' at 5-8, but the text has 'met'"


def test_an_entity_that_is_not_in_the_text_is_left_out_with_a_warning():
    report = upload({"a.txt": "They met.", "a.ann": "T1\tPER 0 4\tAnna"})
    assert only(report).annotation.entities == ()
    assert "'Anna' at 0" in report.warnings[-1]


def test_a_repeated_id_is_named_with_both_lines():
    failure = refusal({"a.tbf": tbf("E1|0,3|a|Life_Die|Actual", "E1|4,7|b|Life_Die|Actual")})
    assert failure.endswith("document d: line 3: the mention id E1 is used twice, first on line 2")


def test_a_repeated_mention_is_kept_and_named():
    report = upload({"a.tbf": tbf("E1|0,3|a|Life_Die|Actual", "E2|0,3|a|life.die|Actual")})
    assert len(only(report).annotation.mentions) == 2
    assert "E2 (line 3) repeats E1" in report.warnings[0]


@pytest.mark.parametrize(
    ("relations", "warning"),
    [
        (["@Coreference|R1|E1,E2"], "kept 1 hopper with mixed subtypes: E1"),
        (["@Subevent|R1|E1,E2", "@Member|R2|E2,E1"], "kept links that form a cycle"),
        (["@Coreference|R1|E1,E2", "@Subevent|R2|E1,E2"], "subevent link inside one hopper"),
        (["@Coreference|R1|E1,E9"], "line 4: 'E9' is no event mention"),
        (["@After|R1|E1,E2"], "left out relations of type @After"),
    ],
)
def test_odd_gold_loads_with_a_warning(relations, warning):
    mentions = "E1|0,3|a|Life_Die|Actual", "E2|4,7|b|Life_Injure|Actual"
    report = upload({"a.tbf": tbf(*mentions, *relations)})
    assert len(only(report).annotation.mentions) == 2
    assert warning in report.warnings[-1]


def test_stray_files_in_a_zip_change_nothing(inputs):
    files = {f"c/{p.name.upper()}": p.read_bytes() for p in (inputs / "brat-clean").iterdir()}
    strays = ("__MACOSX/c/._FERRY.ANN", "c/.DS_Store", "README", "c/Readme.txt", "LICENSE.md")
    strays += ("dtd/events.dtd", "c/annotation.conf", "c/Thumbs.db")
    report = upload({"c.zip": zipped(files | dict.fromkeys(strays, "<!ENTITY a 'b'> stray"))})
    assert triggers(only(report)) == [["arrested", "arrest"], ["took in"]]
    assert report.warnings == []


def test_a_zip_is_known_by_its_content_and_may_hold_zips():
    inner = zipped({"a.txt": "One."})
    assert only(upload({"download": zipped({"inner.zip": inner})})).text == "One."


def test_one_bad_document_does_not_stop_the_rest(tmp_path):
    (tmp_path / "a.txt").write_text("Fine.", encoding="utf-8")
    (tmp_path / "b.json").write_text('{"text": ', encoding="utf-8")
    (tmp_path / "c.tbf").write_text(tbf("E1|0,3") + tbf(id_="e"), encoding="utf-8")
    (tmp_path / "photo.png").write_bytes(b"\x89PNG\0\0\0\0\0")
    report = load([tmp_path, tmp_path / "a.txt", tmp_path / "absent.txt"])
    assert [document.id for document in report.documents] == ["a", "e"]
    assert len(report.failures) == 3
    for name in ("b.json: column 10", "c.tbf: document d: line 2", "absent.txt: No such file"):
        assert any(name in failure for failure in report.failures)
    assert "photo.png: skipped" in report.warnings[0]
    with pytest.raises(CorefcoreError, match=r"and 1 more"):
        read(tmp_path)


def test_documents_with_one_id_are_all_kept():
    report = upload({"a/x.txt": "One.", "b/x.txt": "Two."})
    assert [(d.id, d.text) for d in report.documents] == [("x", "One."), ("x-2", "Two.")]
    assert report.warnings == ["b/x.txt: a/x.txt has the id x too; this one is now x-2"]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", "x" * (limits.MAX_CHARACTERS + 1), "above the limit of 1,000,000"),
        ("a.md", "*x* " * limits.MAX_MARKDOWN, "of markup, above the limit of 2,000,000"),
        ("a.html", "<p>x" * (limits.MAX_HTML // 3), "of markup, above the limit of 10,000,000"),
        ("a.tbf", tbf(*(f"E{n}|{n},{n + 1}|a|b|c" for n in range(5001))), "limit of 5,000"),
        ("a.xml", '<!DOCTYPE d [<!ENTITY a "b">]><ArticleInfo>&a;</ArticleInfo>', "entities"),
        ("a.xml", f'<!DOCTYPE ArticleInfo [{" " * 30_000}<!ENTITY a "b">]><hoppers/>', "entities"),
        ("a.xml", "<ArticleInfo>" + "<a>" * 100_000, "nested more than 100 deep"),
        ("a.json", "[" * 200_000, "nested too deeply"),
        ("a.json", '{"text": ' + "9" * 10_000 + "}", "number that is too long"),
        ("a.json", '[{"words": 1}, {"words": 2}]', "no known format"),
        ("a.zip", zipped({"../a.txt": "x"}), "points outside the zip"),
        ("a.zip", zipped({"C:\\a.txt": "x"}), "points outside the zip"),
        ("a.zip", zipped({"b.zip": zipped({"c.zip": zipped({"d.zip": ""})})}), "nested more"),
        ("a.zip", zipped({"a.txt": "x"})[:-9], "not a readable zip"),
        ("a.docx", zipped({"[Content_Types].xml": "x"}), "save it as plain text"),
        ("a.pdf", "%PDF-1.7", "save it as plain text"),
        ("a.png", b"\x89PNG\0\0\0\0\0", "not a text file"),
        ("a.xml", "<catalogue/>", "not Rich ERE, CAT, HiEve or UIMA XML"),
        ("a.json", "", "the file is empty"),
        ("a.ann", "T1\tEvent 0 1\ta", "a.txt, has to come with it"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_refusals_name_the_file_and_the_cause(name, content, cause):
    failure = refusal({name: content})
    assert failure.startswith(name)
    assert cause in failure


def test_a_zip_is_refused_by_its_declared_size(monkeypatch):
    monkeypatch.setattr("corefcore.formats.common.sources.MAX_BYTES", 1000)
    failure = refusal({"a.zip": zipped({"a.txt": "x" * 600, "b.txt": "x" * 600})})
    assert "1,200 bytes when unpacked" in failure


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0")))
def test_prose_is_kept_exactly(text):
    assert only(upload({"a.txt": f"News. {text}"})).text == f"News. {text}"


@pytest.mark.parametrize("text", ["<script>x</script> ran.", "[Update] It ran.", "Text, he said"])
def test_prose_that_starts_like_something_else_is_prose(text):
    assert only(upload({"a.txt": text})).text == text


def test_a_common_warning_does_not_bury_a_rare_one():
    mentions = "E1|0,3|a|Life_Die|Actual", "E2|4,7|b|Life_Injure|Actual"
    mixed = [tbf(*mentions, "@Coreference|R1|E1,E2", id_=f"d{n}") for n in range(10)]
    report = upload({"a.tbf": "".join([*mixed, tbf(*mentions, "@After|R1|E1,E2")])})
    *_, counted, rare = brief = report.warnings_in_brief()
    assert (len(report.warnings), len(brief)) == (11, 4)
    assert counted.endswith("(and 7 more like this)")
    assert "@After" in rare


@pytest.mark.skipif(os.name == "nt", reason="links need a privilege")
def test_a_linked_folder_is_read_once_and_a_loop_is_not_followed(tmp_path):
    for name in ("corpus/own.txt", "elsewhere/linked.txt", "unrelated/other.txt"):
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_text("Rain fell.")
    for link, target in {"a": "elsewhere", "b": "elsewhere", "loop": "corpus", "up": ""}.items():
        (tmp_path / "corpus" / link).symlink_to(tmp_path / target)
    assert [document.id for document in read(tmp_path / "corpus")] == ["own", "linked"]


def test_an_embedded_image_does_not_count_towards_the_limit(tmp_path):
    path, image = tmp_path / "a.md", "A" * limits.MAX_MARKDOWN
    path.write_text(f"A mill burned down.\n\n![](data:image/png;base64,{image})\n")
    assert read(path)[0].text.strip() == "A mill burned down."
