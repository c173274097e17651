"""What the parse tells the role network of each word, and of each phrase as a trigger sees it."""

from collections.abc import Iterator

from corefcore.core.document import label_key
from corefcore.language.parse import Sentence, Word
from corefcore.providers.encoder.role_candidates import Candidate, Option, Question, Scene

_LONGEST_PATH = 4  # arcs; a longer one is too rare to be learned whole
_SAME_PLACE = ("conj", "appos", "flat", "xcomp")  # arcs across which a role tends to hold


def word_features(scene: Scene) -> Iterator[list[str]]:
    subtypes = {trigger.head: label_key(trigger.mention.subtype) for trigger in scene.triggers}
    timed = {word for phrase in scene.times.values() for word in phrase}
    for word in scene.sentence.words:
        candidate = scene.candidates.get(word)
        yield [
            f"xpos={word.xpos}",
            f"upos={word.upos}|{word.text.istitle()}|{word.text.isupper()}",
            f"arc={word.relation}|{word.head < word.index}",
            f"event={subtypes.get(word)}",
            f"candidate={candidate and _kind(candidate)}",
            f"time={word in timed}",
        ]


def option_features(question: Question) -> Iterator[list[str]]:
    sentence, trigger = question.scene.sentence, question.trigger
    subtype = label_key(question.mention.subtype)
    taken = sorted({option.role for option in question.options if option.role})
    dependents = sorted({child.relation for child in sentence.children(trigger)} - {"punct"})
    of_trigger = [
        f"subtype={subtype}",
        f"trigger-arc={trigger.relation}|{sentence.marker(trigger)}",
        *(f"trigger-has={relation}" for relation in dependents),
    ]
    for option in question.options:
        yield [
            *of_trigger,
            *_by_rule(option, subtype, trigger),
            *(f"taken={role}" for role in taken if role != option.role),
            *_of_phrase(sentence, option, subtype, trigger),
            *_of_path(sentence, option.candidate.top, trigger),
            *_between(question.scene, option.candidate.top, trigger),
        ]


def _kind(candidate: Candidate) -> str:
    return f"{candidate.type}{candidate.kind.value}"


def _by_rule(option: Option, subtype: str, trigger: Word) -> list[str]:
    return [
        f"rule={option.role}",
        f"slot={option.slot}",
        f"subtype-rule={subtype}|{option.role}",
        f"subtype-slot={subtype}|{option.slot}",
        *([f"lemma-slot={trigger.lemma}|{option.slot}"] if option.slot else []),
        *(f"elsewhere={role}" for role in sorted(option.elsewhere)),
        *(f"subtype-elsewhere={subtype}|{role}" for role in sorted(option.elsewhere)),
    ]


def _of_phrase(sentence: Sentence, option: Option, subtype: str, trigger: Word) -> list[str]:
    top, first = option.candidate.top, option.candidate.words[0]
    kind, marker = _kind(option.candidate), sentence.marker(top)
    parent = sentence.parent(top)
    return [
        f"marker-kind={marker}|{kind}",
        f"subtype-marker={subtype}|{marker}",
        f"subtype-kind={subtype}|{kind}",
        f"parent={parent and parent.lemma}|{top.relation}",
        f"word-before={sentence.words[first.index - 1].lemma if first.index else ''}",
        f"holds-trigger={trigger in option.candidate.words}",
    ]


def _of_path(sentence: Sentence, top: Word, trigger: Word) -> list[str]:
    arcs, is_before = sentence.dependency_path(top, trigger), top.index < trigger.index
    joint = [top, *sentence.ancestors(top)][sum(arc[0] == "<" for arc in arcs)]
    plain = [arc for arc in arcs if not arc[1:].startswith(_SAME_PLACE)]
    return [
        f"plain-path={''.join(plain) if len(plain) <= _LONGEST_PATH else 'long'}",
        f"path={''.join(arcs) if len(arcs) <= _LONGEST_PATH else 'long'}",
        f"first-arcs={''.join(arcs[:2])}",
        f"last-arcs={''.join(arcs[-2:])}",
        f"arcs={min(len(arcs), 6)}|{is_before}",
        f"joint={'phrase' if joint is top else 'trigger' if joint is trigger else joint.lemma}",
        *(f"via={arc}" for arc in sorted(set(arcs))),
    ]


def _between(scene: Scene, top: Word, trigger: Word) -> list[str]:
    first, last = sorted((top.index, trigger.index))
    words, is_before = scene.sentence.words[first + 1 : last], top.index < trigger.index
    counts = {
        "words": len(words).bit_length(),
        "verbs": sum(word.upos == "VERB" for word in words),
        "commas": sum(word.text == "," for word in words),
        "events": sum(word in scene.events for word in words),
    }
    return [f"{name}-between={min(count, 5)}|{is_before}" for name, count in counts.items()]
