"""Training the trigger CRFs, the rare-trigger list and the realis classifier."""

import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from sklearn.linear_model import LogisticRegression

from corefcore.core.document import UNTYPED, Annotation, Mention
from corefcore.core.ontology import rich_ere
from corefcore.language import wordnet
from corefcore.language.lexicon import lexicon_hits, lexicon_subtypes
from corefcore.language.parse import Sentence, span_of
from corefcore.providers.classic.realis import realis_features
from corefcore.providers.classic.tagger import OTHER_TYPE, Tagger, as_items
from corefcore.providers.classic.triggers import (
    OpenTriggers,
    TypedTriggers,
    event_type,
    rare_key,
)
from corefcore.providers.classic.word_features import Features, trigger_features
from corefcore.providers.manifest import Component, Entry
from corefcore.providers.triggers import Trigger
from corefcore.scoring import Scores, score_document
from corefcore.support.files import safe_file_name
from corefcore.training.classic.fitting import Stretch, bio_tags, fit_crf, fit_linear
from corefcore.training.examples import Example
from corefcore.training.stage import Stage, TooLittleData

THRESHOLDS = (0.1, 0.15, 0.2, 0.25, 0.3, 0.35, 0.4, 0.45, 0.5, 0.55, 0.6)
RARE_BELOW = 10  # the paper's bound
LEAST_FOR_CRF = 10  # mentions of a type that the lexicon also covers
LEAST_FOR_REALIS = 100
PLAIN_SENTENCES = 1200


def fit_triggers(stage: Stage) -> Entry:
    rows = _rows(stage.train)
    counts = Counter(subtype for *_, marked in rows for _, subtype in marked if subtype != UNTYPED)
    is_rich_ere = set(counts) <= set(rich_ere().subtypes)
    subtypes = rich_ere().subtypes if is_rich_ere else sorted(counts)
    from_lexicon = lexicon_subtypes().intersection(subtypes)
    files: list[str] = []
    taggers = []
    for name in sorted(set(map(event_type, counts))):
        own = {subtype for subtype in counts if event_type(subtype) == name}
        if sum(counts[subtype] for subtype in own) < LEAST_FOR_CRF and own <= from_lexicon:
            continue
        stage.say(f"CRF for {name}")
        usable = _thinned([row for row in rows if _marks_type(row[0], row[1], name)], name)
        tags = [bio_tags(sentence, _for_type(marked, name)) for _, sentence, _, marked in usable]
        files.append(f"triggers-{len(files) + 1}-{safe_file_name(name)}.crfsuite.gz")
        features = [row[2] for row in usable]
        path = stage.folder / files[-1]
        taggers.append(fit_crf(features, tags, path, c1=0.2, c2=1.0, min_freq=2))
    typed = TypedTriggers(taggers, 0.5, _rare_triggers(rows), from_lexicon)
    score = _dev_scorer(stage, typed_score=True)
    threshold = stage.best(
        "threshold", THRESHOLDS, lambda value: score(replace(typed, threshold=value), None)
    )
    return {
        "ontology": "Rich ERE" if is_rich_ere else subtypes,
        "mentions": dict(sorted(counts.items())),
        "files": files,
        "threshold": threshold,
        "lexicon": sorted(from_lexicon),
        "rare": typed.rare,
    }


def fit_untyped_crf(examples: Sequence[Example], path: Path, c1: float) -> Tagger:
    rows = _rows(examples)
    tags = [bio_tags(s, [(words, UNTYPED) for words, _ in marked]) for _, s, _, marked in rows]
    return fit_crf([row[2] for row in rows], tags, path, c1=c1, c2=1.0)


def fit_open_events(stage: Stage) -> Entry:
    tagger = fit_untyped_crf(stage.train, stage.folder / "open-events.crfsuite.gz", c1=0.3)
    typed, score = stage.model().part(Component.TRIGGERS), _dev_scorer(stage, typed_score=False)
    threshold = stage.best("threshold", THRESHOLDS, lambda t: score(typed, OpenTriggers(tagger, t)))
    return {"threshold": threshold}


def fit_realis(stage: Stage) -> Entry:
    rows, labels = [], []
    for example in stage.train:
        for mention in example.gold.mentions:
            if mention.realis and (head := example.parse.head_in(mention.span)):
                sentence = example.parse.sentences[head.sentence]
                rows.append(realis_features(sentence, head, example.in_headline(sentence)))
                labels.append(mention.realis)
    if len(rows) < LEAST_FOR_REALIS or len(set(labels)) < 2:
        raise TooLittleData(f"it needs {LEAST_FOR_REALIS} mentions, of two realis values or more")
    model = fit_linear(LogisticRegression(C=0.2, max_iter=300), rows, labels)
    model.save(stage.folder / "realis.npz")
    return {}


_Row = tuple[Example, Sentence, list[Features], list[Stretch]]


def _rows(examples: Sequence[Example]) -> list[_Row]:
    rows = []
    for example in examples:
        marked: dict[int, list[Stretch]] = defaultdict(list)
        for mention in example.gold.in_text_order:
            if words := example.parse.words_in(mention.span):
                number = words[0].sentence
                marked[number].append(([w for w in words if w.sentence == number], mention.subtype))
        for sentence in example.sentences:
            features = trigger_features(sentence, example.in_headline(sentence))
            shared = [list(map(sys.intern, row)) for row in features]  # a fraction of the memory
            rows.append((example, sentence, shared, marked[sentence.words[0].sentence]))
    if not any(row[3] for row in rows):
        raise TooLittleData("no mention lies in annotated text")
    return rows


def _marks_type(example: Example, sentence: Sentence, name: str) -> bool:
    """Not where the corpus ignores the type, or a subtype that the sentence seems to have."""
    hits = lexicon_hits(sentence, example.in_headline(sentence))
    suspected = {
        hit.subtype
        for word_hits in hits
        for hit in word_hits
        if hit.strength == "sure" and event_type(hit.subtype) == name
    }
    return name in map(event_type, example.subtypes) and suspected <= example.subtypes


def _thinned(rows: list[_Row], name: str) -> list[_Row]:
    """For a rare type, sentences without it are most of the cost and little of the lesson."""
    telling = [any(event_type(subtype) == name for _, subtype in row[3]) for row in rows]
    is_rare = telling.count(True) < PLAIN_SENTENCES
    step = max(1, telling.count(False) // PLAIN_SENTENCES) if is_rare else 1
    return [row for n, row in enumerate(rows) if telling[n] or n % step == 0]


def _for_type(marked: list[Stretch], name: str) -> list[Stretch]:
    own = [(words, subtype) for words, subtype in marked if event_type(subtype) == name]
    return own + [(words, OTHER_TYPE) for words, subtype in marked if subtype != UNTYPED]


def _rare_triggers(rows: list[_Row]) -> dict[str, str]:
    """Words that are rare triggers of one subtype, and are triggers most times they occur.

    One sighting is enough only for a word with few senses: "fair" was once a meeting.
    """
    occurrences = Counter(rare_key(word) for _, sentence, *_ in rows for word in sentence.words)
    subtypes: dict[str, list[str]] = defaultdict(list)
    least: dict[str, int] = {}
    for *_, marked in rows:
        for words, subtype in marked:
            if len(words) == 1:
                subtypes[rare_key(words[0])].append(subtype)
                senses = wordnet.synsets(words[0].lemma, wordnet.POS.get(words[0].upos, ""))
                least[rare_key(words[0])] = 1 if 0 < len(senses) <= 2 else 2
    return {
        key: seen[0]
        for key, seen in sorted(subtypes.items())
        if least[key] <= len(seen) < RARE_BELOW
        and 2 * len(seen) > occurrences[key]
        and set(seen) == {seen[0]} - {UNTYPED}
    }


def _dev_scorer(
    stage: Stage, typed_score: bool
) -> Callable[[TypedTriggers | None, OpenTriggers | None], float]:
    items: dict[Sentence, Any] = {
        sentence: as_items(trigger_features(sentence, example.in_headline(sentence)))
        for example in stage.dev
        for sentence in example.sentences
    }

    def score(typed: TypedTriggers | None, untyped: OpenTriggers | None) -> float:
        def triggers(example: Example, sentence: Sentence) -> list[Trigger]:
            place = sentence, items[sentence]
            found = typed.find(*place, example.in_headline(sentence)) if typed else []
            if untyped:
                untyped.add(found, *place)
            return found

        def of_corpus(examples: list[Example]) -> float:
            total = Scores()
            for example in examples:
                found = (
                    trigger
                    for s in example.sentences
                    for trigger in triggers(example, s)
                    if not typed_score or trigger.subtype in example.subtypes
                )
                system = tuple(
                    Mention(f"E{n}", span_of(t.words), subtype=t.subtype)
                    for n, t in enumerate(found)
                )
                gold = example.gold.keeping(
                    m.id for m in example.gold.mentions if not typed_score or m.subtype != UNTYPED
                )
                total += score_document(replace(gold, links=()), Annotation(system))
            return (total.span_type if typed_score else total.span).f

        return stage.mean_by_corpus(of_corpus)

    return score
