from hypothesis import given
from hypothesis import strategies as st
from msgspec import to_builtins

from corefcore.core.document import Document, Mention, Span
from corefcore.language.layout import detect_layout
from corefcore.views.text import text_blocks


def draw(text, mentions):
    return to_builtins(text_blocks(text, detect_layout(Document("d", text)), mentions))


def test_markup_is_hidden_and_posts_and_quotes_are_kept():
    text = '<doc><post author="Ann">\n<quote>It 🔥 burned</quote>\nR&amp;D</post></doc>'
    start = text.index("burned")
    quote, reply = draw(text, [Mention("m", Span.of(start, start + 6))])
    assert quote["pieces"] == [
        {"text": "It 🔥 "},
        {"text": "burned", "mentions": ["m"], "ends": ["m"]},
    ]
    assert (quote["author"], quote["quoted"]) == ("Ann", True)
    assert (reply["author"], reply["quoted"], reply["pieces"]) == ("", False, [{"text": "R&D"}])


@given(st.text("ab 🔥.\n>", min_size=1, max_size=40), st.data())
def test_every_mention_is_drawn_whole_and_ends_once(text, data):
    places = st.sets(st.integers(0, len(text) - 1), min_size=1, max_size=4)
    spans = [Span(tuple((n, n + 1) for n in p)) for p in data.draw(st.lists(places, max_size=4))]
    mentions = [Mention(str(index), span) for index, span in enumerate(spans)]
    pieces = [piece for block in draw(text, mentions) for piece in block["pieces"]]
    for mention in mentions:
        drawn = " ".join(p["text"] for p in pieces if mention.id in p.get("mentions", ()))
        assert "".join(drawn.split()) == "".join(mention.span.text(text).split())
        assert sum(mention.id in piece.get("ends", ()) for piece in pieces) == 1
