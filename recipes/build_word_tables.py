"""Build the WordNet table and the word vectors in corefcore/models/words.

    python -m recipes.build_word_tables WORDNET

WORDNET is a WordNet 3.0 dictionary folder, such as that of Debian's `wordnet-base`.
The vectors need the `transformers` package, and download their encoder from huggingface.co.
"""

import gzip
import shutil
import sys
import tempfile
import warnings
from pathlib import Path
from typing import Any

import nltk
import numpy as np
from nltk.corpus.reader.wordnet import WordNetCorpusReader

from corefcore.language.vectors import VECTORS_FILE
from corefcore.language.wordnet import TABLE_FILE

ENCODER = "sentence-transformers/all-MiniLM-L12-v2"
VECTOR_SIZE = 128
CLUSTER_COUNTS = (100, 400, 1500)

# WordNet's lexicographer files, by number. Debian's package lacks the list.
LEXNAMES = [
    "adj.all", "adj.pert", "adv.all",
    *(f"noun.{name}" for name in (
        "Tops", "act", "animal", "artifact", "attribute", "body", "cognition", "communication",
        "event", "feeling", "food", "group", "location", "motive", "object", "person",
        "phenomenon", "plant", "possession", "process", "quantity", "relation", "shape", "state",
        "substance", "time")),
    *(f"verb.{name}" for name in (
        "body", "change", "cognition", "communication", "competition", "consumption", "contact",
        "creation", "emotion", "motion", "perception", "possession", "social", "stative",
        "weather")),
    "adj.ppl",
]  # fmt: skip


class _Reader(WordNetCorpusReader):  # type: ignore[misc]
    def map_wn(self, version: str = "wordnet") -> None:
        """There is no other WordNet version to map to."""


def open_wordnet(dictionary: Path, scratch: Path) -> Any:
    shutil.copytree(dictionary, scratch, dirs_exist_ok=True, ignore_dangling_symlinks=True)
    rows = (f"{number:02}\t{name}\t0\n" for number, name in enumerate(LEXNAMES))
    (scratch / "lexnames").write_text("".join(rows), encoding="utf-8")
    nltk.data.path.append(str(scratch))
    with warnings.catch_warnings(action="ignore"):  # about multilingual data, which is not used
        return _Reader(str(scratch), None)


def table_lines(wordnet: Any) -> list[str]:
    """`lemma/pos<TAB>synsets<TAB>derivations`, then `synset<TAB>class<TAB>hypernyms`."""
    lines = []
    waiting = []
    for pos, most_words in (("n", 1), ("v", 2), ("a", 1)):
        for lemma in sorted(wordnet.all_lemma_names(pos)):
            parts = lemma.split("_")
            if len(parts) > most_words or not all(p.replace("-", "").isalpha() for p in parts):
                continue
            senses = wordnet.lemmas(lemma, pos)
            synsets = list(dict.fromkeys(sense.synset() for sense in senses))
            related = (r.name().lower() for s in senses for r in s.derivationally_related_forms())
            derivations = sorted(set(related) - {lemma})
            names = " ".join(synset.name() for synset in synsets)
            lines.append(f"{lemma}/{pos}\t{names}\t{' '.join(derivations)}")
            waiting += synsets
    rows: dict[str, str] = {}
    while waiting:
        synset = waiting.pop()
        if synset.name() not in rows:
            parents = sorted(synset.hypernyms() + synset.instance_hypernyms())
            rows[synset.name()] = f"{synset.lexname()}\t{' '.join(p.name() for p in parents)}"
            waiting += parents
    return lines + [f"{name}\t{row}" for name, row in sorted(rows.items())]


def vector_words(tokenizer: Any, wordnet: Any) -> list[str]:
    """The encoder's whole words, commonest first, then WordNet's other verbs and event nouns."""
    whole = sorted(tokenizer.vocab, key=tokenizer.vocab.__getitem__)
    senses = (s for pos in "nv" for s in wordnet.all_synsets(pos))
    eventive = (s for s in senses if s.pos() == "v" or s.lexname() in ("noun.event", "noun.act"))
    rarer = sorted({name for synset in eventive for name in synset.lemma_names()})
    return [w for w in dict.fromkeys(whole + rarer) if w.isalpha() and w.isascii() and w.islower()]


def write_vectors(wordnet: Any) -> None:
    """Each word encoded alone, reduced by PCA, and clustered at three grains."""
    import torch
    from sklearn.cluster import MiniBatchKMeans
    from sklearn.decomposition import PCA
    from transformers import AutoModel, AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(ENCODER)
    encoder = AutoModel.from_pretrained(ENCODER, use_kernels=False)
    words = vector_words(tokenizer, wordnet)
    pieces = tokenizer(words)["input_ids"]
    encoded = np.zeros((len(words), encoder.config.hidden_size), dtype=np.float32)
    for length in set(map(len, pieces)):  # words of one length need no padding
        rows = [row for row, ids in enumerate(pieces) if len(ids) == length]
        for start in range(0, len(rows), 256):
            batch = rows[start : start + 256]
            with torch.no_grad():
                states = encoder(torch.tensor([pieces[row] for row in batch])).last_hidden_state
            encoded[batch] = torch.nn.functional.normalize(states.mean(dim=1)).numpy()
    vectors = PCA(VECTOR_SIZE, random_state=0).fit_transform(encoded)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    clusters = [
        MiniBatchKMeans(k, batch_size=4096, random_state=0).fit_predict(vectors)
        for k in CLUSTER_COUNTS
    ]
    np.savez_compressed(
        VECTORS_FILE,
        words=np.array("\n".join(words).encode()),
        vectors=np.round(vectors / np.abs(vectors).max() * 63).astype(np.int8),
        clusters=np.array(clusters, dtype=np.int16).T,
    )


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    TABLE_FILE.parent.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        reader = open_wordnet(Path(sys.argv[1]), Path(folder))
        TABLE_FILE.write_bytes(gzip.compress("\n".join(table_lines(reader)).encode(), mtime=0))
        write_vectors(reader)
