import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corefcore import Document
from corefcore.language.layout import detect_layout
from corefcore.language.prose import paragraphs_of, prose_of

BODY = "Divers reached the wreck on Sunday, the coast guard said."


def layout_of(text, **options):
    return detect_layout(Document("d", text, **options))


def paragraphs(text):
    layout = layout_of(text)
    return [prose_of(text, layout, block).text for block in layout.blocks]


def headline(text, **options):
    found = layout_of(text, **options).headline
    return found and text[slice(*found)]


@pytest.mark.parametrize("gap", ["\n", "\n\n", "\r\n", "\r\n \r\n", "\r"])
def test_a_headline_is_found_whatever_follows_it(gap):
    assert headline(f"Trawler sinks off Holm{gap}{BODY}") == "Trawler sinks off Holm"


@pytest.mark.parametrize(
    "text",
    [
        BODY,
        "Trawler sinks off Holm",
        f"A trawler sank off Holm.\n\n{BODY}",
        "Divers reached the wreck of the trawler near the port of\nHolm on Sunday, police said.",
        "Divers reached the wreck of the trawler\nMarta, the coast guard said later on.",
    ],
)
def test_prose_is_no_headline(text):
    assert headline(text) is None


def test_a_web_address_above_the_headline_is_passed_over():
    assert headline(f"https://example.org/a\nTrawler sinks\n\n{BODY}") == "Trawler sinks"


def test_the_document_overrides_detection():
    text = f"Trawler sinks\n\n{BODY}"
    assert headline(text, headline=(0, 0)) is None
    assert headline(text, headline=(0, 7)) == "Trawler"
    assert layout_of(text, genre="forum").genre == "forum"


def test_wrapped_lines_are_joined_and_list_items_are_not():
    wrapped = "Divers reached the wreck on Sunday, the coast\nguard said.\n- one hull\n- two nets"
    assert paragraphs(wrapped) == [BODY, "- one hull", "- two nets"]


def test_odd_spaces_and_invisible_characters_are_normalised():
    assert paragraphs("\ufeffDi\u00advers\u00a0 reached\tthe\u200b wreck.") == [
        "Divers reached the wreck."
    ]


@pytest.mark.parametrize("title", ["TRAWLER SINKS NEAR HOLM", "Trawler Sinks Near Holm"])
def test_a_headline_keeps_only_the_capitals_that_the_body_has(title):
    assert paragraphs(f"{title}\n\nIt sank near Holm.")[0] == "Trawler sinks near Holm"


def test_a_plain_thread_has_posts_and_quotes():
    text = "ana wrote:\nIt sank.\n\nbo wrote:\n> It sank.\n> > Did it?\nI saw it."
    layout = layout_of(text)
    assert (layout.genre, layout.headline) == ("forum", None)
    assert [post.author for post in layout.posts] == ["ana", "bo"]
    assert paragraphs(text) == ["It sank.", "It sank.", "Did it?", "I saw it."]
    assert [layout.in_quote(text.rindex(s)) for s in ("It sank", "I saw")] == [True, False]


def test_a_story_that_quotes_a_letter_is_no_thread():
    assert layout_of(f"{BODY}\n\nThe skipper wrote:\nWe are all safe.").genre == "newswire"


def test_markup_is_not_words_even_when_ill_formed():
    text = (
        '<doc><headline>Wreck</headline><post author="ana">Holt &amp; Co <a href="x">lost</a> it'
        "<quote>So < sad</quote></post><post author='bo'>Yes.</post>"
    )
    layout = layout_of(text)
    assert paragraphs(text) == ["Wreck", "Holt & Co lost it", "So < sad", "Yes."]
    assert (layout.genre, layout.author_at(text.index("Yes"))) == ("forum", "bo")


def test_a_dateline_is_not_prose():
    text = "<DOC><DATELINE>Holm, 3 May</DATELINE><TEXT><P>It sank.</P></TEXT></DOC>"
    assert (layout_of(text).genre, paragraphs(text)) == ("newswire", ["It sank."])


PIECES = ["<doc>", "<post>", "</post>", "<a>", "&amp;", "> ", "ana wrote:", "\n", "\n\n", " ",
          "\x1c", "Title", "word", ".", "É", "e\u0301", "ß", "İ", "🚢",
          "http://x", "\u200b"]  # fmt: skip


@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_every_character_of_prose_maps_into_its_block(text):
    layout = layout_of(text)
    assert list(layout.blocks) == sorted(layout.blocks)
    for block in layout.blocks:
        prose = prose_of(text, layout, block)
        assert len(prose.text) == len(prose.origins)
        assert all(block[0] <= start < end <= block[1] for start, end in prose.origins)


def prose(text):
    return [p.text for p in paragraphs_of(text, detect_layout(Document("d", text)))]


@pytest.mark.parametrize(
    "text",
    [
        "In a statement, the minister wrote:\nWe regret it.\n\nThe union wrote:\nSo do we.",
        "Holt wrote:\n“We regret it.”\n\nVarde replied:\n“So do we.”",
        "The mill closed.\n\nHolt wrote:\n\nWe regret it.",
        "She wrote:\nI am leaving.\n\nHe replied:\nGood.",
    ],
)
def test_prose_that_says_wrote_is_no_forum_header(text):
    assert detect_layout(Document("d", text)).genre == "newswire"
    assert " ".join(prose(text)).split() == text.split()


def test_bbcode_quotes_are_quotes_and_its_tags_are_no_words():
    text = 'They sold it.\n\n[QUOTE="ana, post: 3"]They [b]sold[/b] it.[/QUOTE]So [url=x]sad[/url].'
    layout = detect_layout(Document("d", text))
    assert layout.genre == "forum"
    assert [text[slice(*quote)] for quote in layout.quotes] == ["They [b]sold[/b] it."]
    assert prose(text) == ["They sold it.", "They sold it.", "So sad."]
    assert prose("See note [b] and [i].") == ["See note [b] and [i]."]


@pytest.mark.parametrize(
    ("copied", "clean"),
    [
        ("The ﬁghting ended.", "The fighting ended."),
        ("Police ar-\nrested him.", "Police arrested him."),
        ("Police ar\u00ad\r\nrested him.", "Police arrested him."),
        ("A well-\nknown man was rear-\nended.", "A well-known man was rear-ended."),
    ],
)
def test_text_copied_from_a_pdf_reads_as_the_clean_text(copied, clean):
    assert prose(copied) == [clean]


def test_nested_quotes_and_posts_are_found_from_any_offset():
    text = (
        '<doc>a <post author="Ann">b <quote>c <quote>d</quote> e</quote> f <post author="Bo">g'
        '</post> h</post> i <post author="Cy"><quote>j</quote> k</post> l</doc>'
    )
    layout = detect_layout(Document("thread", text))
    places = {found[0]: found.start() for found in re.finditer(r"\b[a-l]\b", text)}
    assert "".join(word for word, at in places.items() if layout.in_quote(at)) == "cdej"
    authors = [layout.author_at(at) for at in places.values()]
    assert authors == ["", *["Ann"] * 5, "Bo", "Ann", "", "Cy", "Cy", ""]


def test_tags_under_the_title_of_a_table_row_are_no_words():
    text = "Raid\n\n<p>Rebels fled &amp; hid.</p><p>They came.</p>"
    found = paragraphs_of(text, layout_of(text, headline=(0, 4)))
    assert [prose.text for prose in found] == ["Raid", "Rebels fled & hid.", "They came."]
