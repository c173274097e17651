import shutil
import socket
import subprocess
import sys
from importlib.metadata import PackageNotFoundError

import pytest

from benchmarks.parser_parity import differences
from corefcore import CorefcoreError, Document, read
from corefcore.language import parser, wordnet
from corefcore.language.parser import COMPACT, Parser
from corefcore.language.phrases import phrase_structure
from corefcore.language.syntax import backend, stanza_backend
from corefcore.language.syntax.compact import CompactBackend
from corefcore.support.locations import SAMPLES
from recipes.export_syntax import STANZA_MODELS, export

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
    assert max(len(s.words) for s in parse.sentences) <= backend.MAX_SENTENCE_WORDS


ODD = (
    "Write to ann.lee@mail.example.org, or see www.example.com/a-b?c=1 and news.co.uk now!!! "
    f"Why?!? Zoë blorfed the naïvetés 🚢🚢 of Łódź’s quuxifying 東京 mayors {'x' * 320} 3,5 ²."
    "\n\nThe man the dog the cat bit she he gave them him it that this.\n\n.\n\n"
)


def test_the_bundled_parser_gives_stanzas_own_parses():
    samples = read(*sorted(SAMPLES.glob("*.json"))[:3])
    long_paragraph = " ".join(" ".join(d.text for d in samples).split())
    two_objects = "We took our cat Mitten camping."
    texts = (ODD, long_paragraph, two_objects)
    words, different = differences([*samples, *(Document("text", text) for text in texts)])
    assert words > 1000
    assert different == 0


def test_the_bundled_files_are_what_the_recipe_exports(tmp_path):
    export(target=tmp_path)
    for path in COMPACT.glob("*.onnx"):
        assert (tmp_path / path.name).read_bytes() == path.read_bytes(), path.name


def test_parsing_imports_neither_torch_nor_stanza():
    script = (
        "import sys, corefcore; corefcore.Resolver().resolve('Rebels attacked the town.');"
        "sys.exit(', '.join({'torch', 'stanza'} & set(sys.modules)) or 0)"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


def test_other_models_say_how_to_install_stanza(monkeypatch):
    def absent(name):
        raise PackageNotFoundError(name)

    monkeypatch.setattr(stanza_backend, "version", absent)
    with pytest.raises(CorefcoreError, match=r"pip install 'corefcore\[stanza\]'"):
        Parser("official")


@pytest.mark.parametrize("name", ["tables.json.gz", "vectors.npy", "splitter.onnx"])
def test_a_damaged_file_is_named(tmp_path, name):
    shutil.copytree(COMPACT, tmp_path, dirs_exist_ok=True)
    (tmp_path / name).write_bytes((COMPACT / name).read_bytes()[:2000])
    with pytest.raises(CorefcoreError, match=name):
        CompactBackend(tmp_path)


def test_a_cached_parse_is_not_made_again(tmp_path, monkeypatch):
    monkeypatch.setenv("COREFCORE_HOME", str(tmp_path))
    first = Parser(cache=True).parse(Document("d", STORY))
    monkeypatch.delattr(parser, "parse_paragraphs")
    assert rows(Parser(cache=True).parse(Document("e", STORY))) == rows(first)


def test_a_damaged_cache_is_rebuilt(tmp_path, monkeypatch):
    monkeypatch.setenv("COREFCORE_HOME", str(tmp_path))
    (tmp_path / "cache" / "results").mkdir(parents=True)
    (tmp_path / "cache" / "results" / "cache.db").write_bytes(b"not a database" * 100)
    assert len(Parser(cache=True).parse(Document("d", "It sank.")).words) == 3
    monkeypatch.delattr(parser, "parse_paragraphs")
    assert len(Parser(cache=True).parse(Document("d", "It sank.")).words) == 3


def test_syntax_from_a_folder(tmp_path):
    assert Parser(STANZA_MODELS).parse(Document("d", "It sank.")).words[1].lemma == "sink"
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
