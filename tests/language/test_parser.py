import socket

import pytest

from corefcore import CorefcoreError, Document
from corefcore.language import stanza_backend, wordnet
from corefcore.language.parser import Parser
from corefcore.language.phrases import phrase_structure

STORY = (
    "Rescuers pulled nine miners from the flooded shaft on Tuesday, and two who had been trapped "
    "since the weekend walked out later. The owner, which denies any fault, has closed the pit."
)


def rows(parse):
    return [(w.text, w.xpos, w.head, w.relation) for w in parse.words]


def test_offsets_point_into_the_source():
    text = f"🚢 <b> See https://example.org/{'x' * 300}  now. {STORY}"
    words = Parser().parse(Document("d", text)).words
    assert all(text[word.start : word.end] == word.text for word in words)
    assert "".join(word.text for word in words) == "".join(text.split())


def test_run_on_text_is_cut_before_parsing():
    parse = Parser().parse(Document("d", "and then we ran " * 80))
    assert len(parse.words) == 320
    assert max(len(s.words) for s in parse.sentences) <= stanza_backend.MAX_SENTENCE_WORDS


def test_the_quick_decoder_gives_stanzas_own_trees(monkeypatch):
    parser = Parser()
    ours = rows(parser.parse(Document("d", STORY)))
    pipeline = stanza_backend.load(stanza_backend.syntax_folder("compact"))
    monkeypatch.delattr(pipeline.processors["depparse"].trainer.model, "decode_graph_predictions")
    assert rows(parser.parse(Document("d", STORY))) == ours


def test_a_cached_parse_needs_no_stanza(tmp_path, monkeypatch):
    monkeypatch.setenv("COREFCORE_HOME", str(tmp_path))
    first = Parser(cache=True).parse(Document("d", STORY))
    monkeypatch.delattr(stanza_backend, "parse_paragraphs")
    assert rows(Parser(cache=True).parse(Document("e", STORY))) == rows(first)


def test_a_damaged_cache_is_rebuilt(tmp_path, monkeypatch):
    monkeypatch.setenv("COREFCORE_HOME", str(tmp_path))
    (tmp_path / "cache" / "results").mkdir(parents=True)
    (tmp_path / "cache" / "results" / "cache.db").write_bytes(b"not a database" * 100)
    assert len(Parser(cache=True).parse(Document("d", "It sank.")).words) == 3
    monkeypatch.delattr(stanza_backend, "parse_paragraphs")
    assert len(Parser(cache=True).parse(Document("d", "It sank.")).words) == 3


def test_syntax_from_a_folder(tmp_path):
    parser = Parser(stanza_backend.syntax_folder("compact"))
    assert parser.parse(Document("d", "It sank.")).words[1].lemma == "sink"
    with pytest.raises(CorefcoreError, match=r"resources\.json"):
        Parser(tmp_path)
    (tmp_path / "resources.json").write_text("{}", encoding="utf-8")
    with pytest.raises(CorefcoreError, match="cannot load"):
        Parser(tmp_path).warm_up()


def test_official_syntax_offline_says_so(tmp_path, monkeypatch):
    def offline(*_, **__):
        raise OSError("no network")

    monkeypatch.setattr(socket, "getaddrinfo", offline)
    monkeypatch.setattr(socket.socket, "connect", offline)
    monkeypatch.setenv("STANZA_RESOURCES_DIR", str(tmp_path))
    with pytest.raises(CorefcoreError, match="--syntax compact works offline"):
        Parser("official").warm_up()


def test_phrase_structure():
    sentence = Parser().parse(Document("d", "The rebels attacked a bridge at dawn.")).sentences[0]
    phrases, words = phrase_structure(sentence), sentence.words
    assert phrases.tree.leaves() == list(range(len(words)))
    assert phrases.path_to_root(words[6]) == ["NP", "PP", "VP", "S", "ROOT"]
    assert phrases.expansion(words[2]) == "VP>VBD NP PP ."
    assert phrases.path(words[1], words[2]) == "NP<S>VP"
    assert (phrases.depth(words[2]), phrases.phrase_type(words[2])) == (3, "VP")


def test_wordnet_table():
    assert wordnet.lineage("bombing", "n")[:2] == ("bombing.n.01", "attack.n.01")
    assert "death" in wordnet.derivations("die")
    assert "killer" not in wordnet.derivations("kill")
    assert wordnet.verb_forms("stabbing") == ("stab",)
    assert wordnet.synsets("zzzz", "n") == ()


def test_a_lemma_is_a_word():
    words = Parser(cache=True).parse(Document("d", "Eight fishermen drowned on Monday.")).words
    assert words[2].lemma == "drown"
