"""Tables, records and pages of prose, as people save them."""

import csv
import io
import json

import pytest

from corefcore.core.document import Document
from corefcore.formats import Choices, load, losses
from corefcore.formats.loading import read
from corefcore.formats.writing import write
from corefcore.support.errors import CorefcoreError
from tests.formats.helpers import only, refusal, upload, zipped
from tests.inline import resolver

QUOTED = ['"We will fight, he said.', "The mill shut.", 'They said it was over."']
STORY = "Captain held\n\nPolice arrested a captain on Monday. The arrest surprised his crew."


@pytest.mark.parametrize(
    ("name", "texts"),
    [
        ("open-quote.tsv", QUOTED),
        ("author-name-column.csv", ["A storm hit.", "The mill shut.", "It rained."]),
        ("article-number.csv", ["Raid\n\nA raid began."]),
        ("title-row.csv", ["A raid began."]),
        ("space-before-quote-silent.csv", ["A raid began, then ended."]),
        ("pandas-default.json", ["A raid began.", "A fire."]),
        ("wrapped-list.json", ["Raid\n\nA raid began."]),
        ("sent-per-row.csv", ["A raid began. The raid ended."]),
        ("story.md", [STORY]),
    ],
)
def test_each_text_is_whole(hazards, name, texts):
    report = load([hazards / name])
    assert ([document.text for document in report.documents], report.failures) == (texts, [])


def test_prose_is_not_taken_for_a_table(hazards):
    path = hazards / "headline-as-header.txt"
    assert only(load([path])).text == path.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("name", "encoding", "words"),
    [("cp1251", "cp1251", "Пётр Иванов"), ("sjis", "sjis", "田中太郎")],
)
def test_an_assumed_encoding_is_named_and_another_can_be(hazards, name, encoding, words):
    path = hazards / f"{name}.txt"
    assert "read as Windows-1252" in load([path]).warnings[0]
    report = load([path], choices=Choices(encoding))
    assert (words in only(report).text, report.warnings) == (True, [])


def test_a_stray_byte_is_pointed_at(hazards):
    path = hazards / "utf8-one-stray-byte.txt"
    assert "a byte at line 1, column 63 is not UTF-8" in load([path]).warnings[0]
    with pytest.raises(CorefcoreError, match="line 1: not text in the encoding utf-8"):
        read(path, encoding="utf-8")
    with pytest.raises(CorefcoreError, match="'hex' is no encoding"):
        read(path, encoding="hex")


def test_a_stated_encoding_reaches_a_text_found_on_the_disk(tmp_path):
    (tmp_path / "a.ann").write_bytes("T1\tEvent 0 5\tрейды".encode("cp1251"))
    (tmp_path / "a.txt").write_bytes("рейды".encode("cp1251"))
    assert read(tmp_path / "a.ann", encoding="cp1251")[0].text == "рейды"


@pytest.mark.parametrize("content", ["", " \r\n", "\ufeff"])
def test_an_empty_text_is_named_as_empty(content):
    assert refusal({"a.txt": content}) == "a.txt: the file is empty"


ARTICLES = [
    ["ID", "Date", "Title", "Text", "Outlet"],
    ["7", "3.3.2021", "Café raided", 'Police came; "it’s over",\nthey said.', "Post"],
    ["8", "March 4, 2021", "Mill shuts", "The mill shut.", ""],
]


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize(
    ("name", "encoding", "line_end", "above"),
    [
        ("a.csv", "utf-8-sig", "\r\n", []),
        ("a.CSV", "cp1252", "\r\n", [["Articles, 2021"], []]),
        ("a.txt", "utf-16", "\r\n", []),
        ("a.csv", "utf-8", "\r", [["Content"]]),
    ],
)
def test_articles_saved_from_a_spreadsheet(delimiter, name, encoding, line_end, above):
    rows = [row + [""] * (7 - len(row)) for row in (*above, *ARTICLES, [], [])]
    csv.writer(out := io.StringIO(), delimiter=delimiter, lineterminator="\n").writerows(rows)
    report = upload({name: out.getvalue().replace("\n", line_end).encode(encoding)})
    first, second = report.documents
    assert (first.id, first.text) == ("7", f"Café raided\n\n{ARTICLES[1][3]}")
    assert (first.headline, first.metadata) == ((0, 11), {"date": "3.3.2021", "Outlet": "Post"})
    assert (second.metadata, report.failures) == ({"date": "March 4, 2021"}, [])


def test_fields_are_kept_through_native_json_and_named_where_they_are_lost(tmp_path):
    record = {"text": "A raid.", "publishedAt": "2021-03-03", "source": {"name": "Post"}}
    (tmp_path / "a.jsonl").write_text(json.dumps(record | {"tags": ["a", "b"], "words": 2}))
    write(read(tmp_path / "a.jsonl"), tmp_path / "b.json")
    (document,) = read(tmp_path / "b.json")
    assert document.metadata == {
        "publishedAt": "2021-03-03",
        "source.name": "Post",
        "tags": "a; b",
        "words": "2",
        "date": "2021-03-03",
    }
    assert "metadata of 1 document (publishedAt, source.name" in losses([document], "csv")[-1]


def test_columns_of_one_name_or_none_are_all_kept():
    document = only(upload({"a.csv": ",text,tag,,tag\n0,A raid.,x,y,z"}))
    assert document.metadata == {"tag": "x", "column 4": "y", "tag-2": "z"}


def test_a_repeated_id_says_how_to_join_rows():
    report = upload({"a.csv": "id,text\nd,A raid began.\nd,It ended."})
    assert "row 3: row 2 has the id d too" in report.failures[0]
    assert "sent_id" in report.failures[0]


@pytest.mark.parametrize(
    "content",
    [
        {"id": ["a", "b"], "text": ["One.", "Two."]},
        {"columns": ["id", "text"], "index": [0, 1], "data": [["a", "One."], ["b", "Two."]]},
        {"a": {"text": "One."}, "b": {"text": "Two."}},
        {"response": {"results": [{"id": "a", "body": "One."}, {"id": "b", "body": "Two."}]}},
    ],
)
def test_records_in_any_layout(content):
    documents = upload({"x.json": json.dumps(content)}).documents
    assert [(d.id, d.text) for d in documents] == [("a", "One."), ("b", "Two.")]


def test_records_by_one_author_all_load():
    content = json.dumps([{"name": "Ana", "text": "One."}, {"name": "Ana", "text": "Two."}])
    assert [d.metadata for d in upload({"x.json": content}).documents] == [{"name": "Ana"}] * 2


@pytest.mark.parametrize("name", ["a.html", "a.txt"])
def test_a_saved_page_is_its_prose(name):
    page = """<!DOCTYPE html><html><head><title>Captain held | Post</title>
    <meta property="article:published_time" content="2021-03-03"><script>attack()</script></head>
    <body><nav>Murder</nav><div>Accept cookies</div><article><h1>Captain held</h1><!-- killed -->
    <p>Police <b>arrest</b>ed a captain on&nbsp;<a href="/attack">Monday</a>.<br>The arrest
    surprised his crew.</p><aside>War</aside></article><footer>Sued</footer></body></html>"""
    document = only(upload({name: page}))
    assert (document.text, document.headline) == (STORY, (0, 12))
    assert document.metadata == {"date": "2021-03-03"}


def test_markdown_keeps_its_front_matter_and_drops_its_code():
    content = "---\ntitle: Raid\ndate: 2021-03-03\n---\nA *raid*[^1]\nbegan.\n\n```\nkill()\n```\n"
    document = only(upload({"a.md": content + "- It ended.\n\n[^1]: Said police.\n"}))
    assert document.text == "Raid\n\nA raid began.\n\nIt ended.\n\nSaid police."
    assert document.metadata == {"date": "2021-03-03"}


@pytest.mark.parametrize("name", ["ligature.txt", "hyphenated.txt"])
def test_text_from_a_pdf_has_the_clean_text_s_hoppers_at_its_own_offsets(hazards, name):
    def clean(text):
        return text.replace("ﬁ", "fi").replace("-\n", "")

    def hoppers(document):
        found = resolver().run(resolver().prepare(document)).result
        return [[clean(found.by_id[i].span.text(document.text)) for i in h] for h in found.hoppers]

    (document,) = read(hazards / name)
    assert hoppers(document) == hoppers(Document("clean", clean(document.text))) != []


@pytest.mark.parametrize(
    "page",
    [
        '<aside><time datetime="2022-01-01"></time></aside><time datetime="2021-03-04"></time>',
        '<time datetime="2022-01-01"></time><article><time datetime="2021-03-04"></time>',
        '<time datetime="2022-01-01"></time><b itemprop="datePublished" content="2021-03-04"></b>',
        '<p>It began <time datetime="2003-03-20">then</time>.</p><time datetime="2021-03-04">',
    ],
)
def test_a_page_is_dated_by_its_own_story(page):
    document = only(upload({"a.html": f"<html><body>{page}<p>A raid began in the town today.</p>"}))
    assert document.metadata["date"] == "2021-03-04"


def test_a_long_post_does_not_hide_the_rest_of_its_thread():
    posts = ["A raid began in the town today.", "No.", "Yes."]
    page = "".join(f'<article class="post"><p>{post}</p></article>' for post in posts)
    assert only(upload({"a.html": f"<html><body>{page}"})).text == "\n\n".join(posts)


def test_indented_prose_in_markdown_is_no_code():
    assert only(upload({"a.md": "Raid\n\n\tA raid began.\n"})).text == "Raid\n\nA raid began."
    assert only(upload({"a.md": "Raid\n\n\tprint(1)\n"})).text == "Raid"


def test_a_line_break_without_quotation_marks_makes_no_false_documents():
    table = "id,text,date\n1,A raid began.\nIt ended.,2021-03-04\n2,A fire.\n3,A storm.\n"
    report = upload({"a.csv": table})
    assert [document.id for document in report.documents] == ["2", "3"]
    (failure,) = report.failures
    assert "row 2" in failure and "line break" in failure


@pytest.mark.parametrize("heading", ["Date (UTC)", "created_utc", "post_date"])
def test_a_text_file_with_bars_and_another_name_for_the_date(heading):
    table = f"id|{heading}|text\n1|2021-03-04|A raid began.\n"
    assert only(upload({"a.txt": table})).metadata["date"] == "2021-03-04"


def test_a_zip_from_macos_keeps_its_names_and_no_parts_of_saved_pages():
    page = "<html><p>A raid began.</p></html>"
    data = zipped({"cafXX.html": page, "cafXX_files/advert.html": page})
    assert only(upload({"a.zip": data.replace(b"cafXX", "café".encode())})).id == "café"
