"""What the CRFs see of each word (Lu & Ng, 4.1 and 4.2.1, and more where marked)."""

from functools import lru_cache

from corefcore.language import vectors, wordnet
from corefcore.language.lexicon import lexicon_hits
from corefcore.language.parse import Sentence, Word
from corefcore.language.participants import agents, noun_class, patients
from corefcore.language.phrases import phrase_structure

Features = list[str]
_CONTENT = ("NOUN", "VERB", "ADJ", "PROPN")


def trigger_features(sentence: Sentence, in_headline: bool) -> list[Features]:
    phrases = phrase_structure(sentence)
    forms = _ngrams("w", [word.text.lower() for word in sentence.words])
    lemmas = _ngrams("l", [word.lemma for word in sentence.words])
    tags = ["^", *(word.xpos for word in sentence.words), "$"]
    rows = []
    for word, hits in zip(sentence.words, lexicon_hits(sentence, in_headline), strict=True):
        row = [
            *forms[word.index],
            *lemmas[word.index],
            f"pos={word.xpos}",
            f"depth={min(phrases.depth(word), 12)}",
            f"path={'<'.join(phrases.path_to_root(word))}",
            f"expansion={phrases.expansion(word)}",
            f"phrase={phrases.phrase_type(word)}",
            *_meaning(word.lemma, word.upos),
            # Beyond the paper: what lets a small corpus generalise.
            f"arc={word.relation}|{word.upos}",
            f"tag-1={tags[word.index]}|{word.xpos}",
            f"tag+1={word.xpos}|{tags[word.index + 2]}",
        ]
        if word.upos in _CONTENT:
            row += _surroundings(sentence, word)
            row += [f"headline|{word.upos}"] if in_headline else []
        for hit in hits:
            row += [f"lexicon={hit.strength}", f"lexicon={hit.strength}|{hit.subtype}"]
            row.append(f"lexicon={hit.strength}|{hit.subtype}|{word.upos}")
        rows.append(row)
    return rows


def entity_features(sentence: Sentence) -> list[Features]:
    phrases = phrase_structure(sentence)
    forms = _ngrams("w", [word.text.lower() for word in sentence.words])
    return [
        [
            *forms[word.index],
            f"pos={word.xpos}",
            f"in-np={phrases.phrase_type(word) == 'NP'}",
            f"pronoun={word.upos == 'PRON'}",
            f"capital={word.text[0].isupper()}",
            *_meaning(word.lemma, word.upos),
            # Beyond the paper.
            f"arc={word.relation}|{word.upos}",
            f"marker={sentence.marker(word)}|{word.upos}",
            f"head={sentence.words[word.head].lemma}|{word.relation}",
        ]
        for word in sentence.words
    ]


def _ngrams(name: str, items: list[str]) -> list[Features]:
    padded = ["^", "^", *items, "$", "$"]
    return [
        [
            f"{name}-2={a}",
            f"{name}-1={b}",
            f"{name}={c}",
            f"{name}+1={d}",
            f"{name}+2={e}",
            f"{name}<={b} {c}",
            f"{name}>={c} {d}",
            f"{name}<<={a} {b} {c}",
            f"{name}<>={b} {c} {d}",
            f"{name}>>={c} {d} {e}",
        ]
        for a, b, c, d, e in zip(*(padded[shift:] for shift in range(5)), strict=False)
    ]


@lru_cache(maxsize=65536)
def _meaning(lemma: str, upos: str) -> tuple[str, ...]:
    if upos not in wordnet.POS:
        return ()
    pos = wordnet.POS[upos]
    lineage = wordnet.lineage(lemma, pos)
    # The first sense and three hypernyms, unnumbered so that a word and its kinds share features.
    found = [f"synset={synset}" for synset in lineage[:4]]
    found += [f"top={synset}" for synset in lineage[4:][-6:-2]]
    classes = wordnet.classes(lemma, pos)
    found += [f"class={name}|{upos}" for name in classes[:1]]
    found += [f"any-class={name}|{upos}" for name in dict.fromkeys(classes[:4])]
    found += [f"cluster{n}={cluster}" for n, cluster in enumerate(vectors.clusters(lemma))]
    found += [f"suffix={lemma[-3:]}|{upos}", f"lemma={lemma}|{upos}"]
    verbs = [lemma] if wordnet.synsets(lemma, "v") else []
    verbs += sorted(word for word in wordnet.derivations(lemma) if wordnet.synsets(word, "v"))
    found += [f"verb={verb}" for verb in verbs[:2]]
    found += [f"verb-class={wordnet.classes(verb, 'v')[0]}|{upos}" for verb in verbs[:1]]
    return tuple(found)


def _surroundings(sentence: Sentence, word: Word) -> Features:
    found = [f"lemma-arc={word.lemma}|{word.relation}"]
    if parent := sentence.parent(word):
        found.append(f"head={parent.lemma}|{word.relation}")
    found += [f"marker={sentence.marker(word)}|{word.upos}"]
    for child in sentence.children(word):
        found.append(f"child={child.relation}|{word.upos}")
        if marker := sentence.marker(child):
            found.append(f"lemma-marker={word.lemma}|{marker}")
    for role, fillers in (("agent", agents(sentence, word)), ("patient", patients(sentence, word))):
        for filler in fillers[:1]:
            kind = noun_class(filler) if filler.upos == "NOUN" else filler.upos
            found += [f"{role}={filler.lemma}", f"{role}-class={kind}|{word.upos}"]
            found.append(f"lemma-{role}={word.lemma}|{kind}")
    return found
