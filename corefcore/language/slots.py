"""What grammar says of a trigger's participants, whatever the voice and however far they stand."""

from collections.abc import Collection, Iterator
from enum import StrEnum

from corefcore.language.noun_phrases import (
    TELLING_OF,
    counted,
    story_start,
    top_of,
    with_amount,
    with_conjuncts,
)
from corefcore.language.parse import NOMINAL, Sentence, Word
from corefcore.language.participants import is_time


class Slot(StrEnum):
    """Any other slot is named by its preposition."""

    SUBJECT = "subject"  # of the active voice
    OBJECT = "object"
    INDIRECT = "indirect"
    OWNER = "owner"  # the navy's raid
    MODIFIER = "modifier"  # a police raid
    COUNT = "count"  # 12 deaths


CORE = (Slot.SUBJECT, Slot.OBJECT, Slot.INDIRECT)


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Their subject does what their object names, or has it done to them.
DOING = _words(
    "carry launch make conduct stage hold commit plan plot issue give begin start lead mount wage "
    "execute perform organize organise order continue resume attempt complete file lodge take "
    "deliver pay step intensify escalate orchestrate perpetrate admit join attend have do sign"
)
UNDERGOING = _words("suffer sustain face receive undergo survive stand await serve get escape come")
BLAMING = _words(
    "accuse charge convict arrest sentence indict jail suspect guilty responsible blame try fine "
    "imprison detain prosecute acquit sue want responsibility confess behind involve"
)
REPORTING = _words(
    "say tell allege report confirm add state note believe think describe condemn denounce "
    "investigate explain write suggest show estimate warn call"
)
_COMPELLING = _words(
    "order ask tell urge force allow persuade convince instruct encourage invite pay hire send "
    "compel direct require enable lead prompt help cause"
)
# With no object, as in the headline "Mayor arrested", these are passive.
_TRANSITIVE = _words(
    "arrest detain jail charge indict convict acquit sentence fine kill murder injure wound elect "
    "hire sack appoint release free execute extradite deport kidnap abduct stab rescue destroy "
    "damage evacuate nominate assassinate pardon"
)
_MEANS = _words(
    "phone telephone email mail letter car bus train plane air boat ship helicopter ambulance sea "
    "road bike ferry truck hand mistake accident chance force"
)
_ACCUSATIONS = ("charge", "count", "indictment")
_RELATIVES = ("who", "whom", "which", "that")
_OF_THE_OBJECT = ("of", "for", "with", "from", "into", "to")  # accused him of stealing
_OF_THE_VERB = ("to", "into", "for", "with", "against")  # though a parser hangs them on its object


def slots(sentence: Sentence, head: Word, trigger: Collection[Word]) -> dict[Word, str]:
    """Each word that heads a participant, with its slot."""
    is_noun = head.upos in NOMINAL
    direct = _of_noun(sentence, head) if is_noun else _of_verb(sentence, head)
    found: dict[Word, str] = {}
    for slot, word in (*direct, *_prepositional(sentence, head, trigger)):
        for each in with_conjuncts(sentence, with_amount(sentence, antecedent(sentence, word))):
            if each not in trigger and each.xpos not in ("WP", "WDT"):
                found.setdefault(each, slot)
    return found


def speakers(sentence: Sentence, head: Word) -> set[Word]:
    """Those who only report the event: “police” in “police say a man fired”."""
    found: list[Word] = []
    for word in (head, *sentence.ancestors(head)):
        parent = sentence.parent(word)
        reports = word.relation == "ccomp" or (word.relation == "obj" and word is head)
        if parent and reports and parent.lemma in REPORTING:
            found += (*subjects(sentence, parent), *sentence.children(parent, "iobj"))
        for child in sentence.children(word, "parataxis", "obl", "advcl"):
            if child.lemma in REPORTING and child.relation == "parataxis" and child is not head:
                found += sentence.children(child, "nsubj")
            elif sentence.marker(child).startswith("accord"):
                found.append(child)
    return {each for word in found for each in with_conjuncts(sentence, word)}


def antecedent(sentence: Sentence, word: Word) -> Word:
    """The noun that a relative pronoun stands for; any other word is itself."""
    if word.lemma in _RELATIVES and word.upos != "NOUN":
        clauses = (w for w in sentence.ancestors(word) if w.relation.endswith("relcl"))
        clause = next(clauses, None)
        if clause and (noun := sentence.parent(clause)) and noun.index < word.index:
            return noun if noun.upos != "VERB" else word
    return word


def is_passive(sentence: Sentence, word: Word) -> bool:
    if sentence.children(word, "aux:pass", "nsubj:pass"):
        return True
    helpers = {child.lemma for child in sentence.children(word, "aux", "cop")}
    if word.xpos not in ("VBN", "VBD") or sentence.children(word, "obj", "ccomp"):
        return False
    parent = sentence.parent(word)
    if parent and word.relation == "conj" and not helpers and not sentence.children(word, "nsubj"):
        return word.xpos == "VBN" and is_passive(sentence, parent)
    if _agents(sentence, word) or word.relation == "acl":
        return True
    has_object = word.relation == "acl:relcl" or _shared_objects(sentence, word)
    lacks_object = word.lemma in _TRANSITIVE and not has_object
    return "have" not in helpers and (word.xpos == "VBN" or lacks_object)


def subjects(sentence: Sentence, word: Word) -> list[Word]:
    """The stated subject, or the one that is understood from the clause above."""
    parent, relation = sentence.parent(word), word.relation
    stated = [c for c in sentence.children(word, "nsubj") if not c.relation.endswith("outer")]
    if stated or parent is None:
        named = (_past_dateline(sentence, subject, word) for subject in stated)
        return [antecedent(sentence, subject) for subject in named]
    marker = sentence.marker(word)
    if relation in ("amod", "acl:relcl") or (relation == "acl" and not marker):
        return [parent] if parent.upos != "VERB" else []
    if relation == "acl" and parent.lemma in ("suspicion", *_ACCUSATIONS):
        verb = sentence.parent(parent)  # held him on suspicion of stealing
        return _blamed(sentence, verb) if verb else []
    if relation == "acl":  # his plan to flee; charged with a plot to kill
        return [w for slot, w in _of_noun(sentence, parent) if slot in (Slot.SUBJECT, Slot.OWNER)]
    objects = sentence.children(parent, "obj", "iobj")
    blames = relation == "advcl" and marker in _OF_THE_OBJECT and parent.lemma in BLAMING
    compels = relation == "advcl" and marker == "to" and parent.lemma in _COMPELLING
    if objects and (relation == "xcomp" or blames or compels):
        return objects[:1]
    return subjects(sentence, parent) if relation in ("conj", "xcomp", "advcl") else []


def _past_dateline(sentence: Sentence, subject: Word, verb: Word) -> Word:
    """Parsers take “KABUL” for the subject of “KABUL (Reuters) - Rebels fled”."""
    story = story_start(sentence)
    nouns = [word for word in sentence.words[story : verb.index] if word.upos in NOMINAL]
    return top_of(sentence, nouns) if subject.index < story and nouns else subject


def _of_verb(sentence: Sentence, verb: Word) -> Iterator[tuple[str, Word]]:
    surface, objects = subjects(sentence, verb), sentence.children(verb, "obj")
    parent = sentence.parent(verb)
    if verb.upos == "ADJ" or is_passive(sentence, verb):
        yield from ((Slot.OBJECT, word) for word in (*surface, *objects))
        sharing = (verb, *_sharing(sentence, verb))
        yield from ((Slot.SUBJECT, w) for v in sharing for w in _agents(sentence, v))
        if parent and verb.upos == "ADJ" and parent.upos == "VERB" and parent.lemma == "shoot":
            yield from (pair for pair in _of_verb(sentence, parent) if pair[0] == Slot.SUBJECT)
        return
    objects = objects or _shared_objects(sentence, verb)
    if not objects and parent and verb.relation == "acl:relcl" and parent not in surface:
        others = sentence.children(verb, "advmod", "ccomp", "xcomp", "mark")
        is_whole = any(w.xpos in ("WRB", "IN") or w.upos == "VERB" for w in others)
        if not is_whole and not any(w.xpos[0] == "W" for w in sentence.children(verb, "obl")):
            objects = [parent]  # the man police arrested
    yield from ((Slot.SUBJECT, word) for word in surface)
    yield from ((Slot.OBJECT, word) for word in objects)
    yield from ((Slot.INDIRECT, word) for word in sentence.children(verb, "iobj"))


def _shared_objects(sentence: Sentence, verb: Word) -> list[Word]:
    objects = (w for other in _sharing(sentence, verb) for w in sentence.children(other, "obj"))
    return [word for word in objects if word.index > verb.index]


def _sharing(sentence: Sentence, verb: Word) -> list[Word]:
    """The other verb of “shot and killed”."""
    others = sentence.children(verb, "conj")
    if verb.relation == "conj" and (parent := sentence.parent(verb)):
        others = [*others, parent]
    return [other for other in others if abs(other.index - verb.index) == 2]


def _of_noun(sentence: Sentence, noun: Word) -> Iterator[tuple[str, Word]]:
    for host in (noun, *_after(sentence, noun, "of")):  # the killing of a student by police
        yield from ((Slot.SUBJECT, word) for word in _agents(sentence, host))
    yield from ((Slot.OWNER, word) for word in sentence.children(noun, "nmod:poss"))
    yield from ((Slot.MODIFIER, word) for word in sentence.children(noun, "compound", "amod"))
    yield from ((Slot.COUNT, word) for word in sentence.children(noun, "nummod"))
    for clause in sentence.children(noun, "acl"):  # a raid carried out by the navy
        if clause.lemma in ("target", "aim", "direct"):
            aims = (*sentence.children(clause, "obj"), *_after(sentence, clause, "at"))
            yield from ((Slot.OBJECT, word) for word in aims)
        if clause.lemma in DOING:
            doers = (*sentence.children(clause, "nsubj"), *_agents(sentence, clause))
            yield from ((Slot.SUBJECT, word) for word in doers)
    while (above := sentence.parent(noun)) and above.upos in NOMINAL:
        if noun.relation != "conj" and counted(sentence, above) is not noun:  # a series of raids
            break
        noun = above
    if not (governor := sentence.parent(noun)):
        return
    marker = sentence.marker(noun)
    if _is_light(sentence, governor, noun):
        slot = Slot.OBJECT if governor.lemma in UNDERGOING else Slot.SUBJECT
        yield from ((slot, w) for own, w in _of_verb(sentence, governor) if own == Slot.SUBJECT)
    elif governor.lemma in BLAMING and marker in ("of", "for", "with", "to", "on"):
        slot = Slot.OBJECT if noun.lemma in _ACCUSATIONS else Slot.SUBJECT
        if governor.upos in NOMINAL:  # claimed responsibility for
            blamed = subjects(sentence, sentence.parent(governor) or governor)
        else:
            blamed = _blamed(sentence, governor)
        yield from ((slot, word) for word in blamed if marker != "on" or slot == Slot.OBJECT)


def _is_light(sentence: Sentence, verb: Word, noun: Word) -> bool:
    """“Carried out a raid”, “suffered injuries”, “filed for bankruptcy”."""
    if (verb.lemma, sentence.marker(noun)) in (("file", "for"), ("go", "on"), ("come", "under")):
        return True
    return noun.relation in ("obj", "nsubj:pass") and verb.lemma in DOING | UNDERGOING


def _blamed(sentence: Sentence, verb: Word) -> list[Word]:
    return sentence.children(verb, "obj") or subjects(sentence, verb)


def _prepositional(
    sentence: Sentence, head: Word, trigger: Collection[Word]
) -> Iterator[tuple[str, Word]]:
    """Of any word of the trigger, and of its light verb: “found guilty of”, “held talks with”."""
    verb = sentence.parent(head)
    hosts = [head, *trigger, *([verb] if verb and _is_light(sentence, verb, head) else [])]
    for child in (child for host in hosts for child in sentence.children(host, "obl", "nmod")):
        if marker := sentence.marker(child):
            is_agent = head.xpos == "VBN" and child in _agents(sentence, sentence.words[child.head])
            yield Slot.SUBJECT if is_agent else marker, child
    for word in sentence.children(head, "obj") if head.upos == "VERB" else ():
        for child in sentence.children(word, "nmod"):
            marker = sentence.marker(child)
            if marker in _OF_THE_VERB or (marker == "of" and head.lemma in TELLING_OF):
                yield marker, child


def _agents(sentence: Sentence, word: Word) -> list[Word]:
    """“By the police”, but not “by phone” or “by Monday”."""
    return [
        child
        for child in _after(sentence, word, "by")
        if not is_time(child) and (child.text not in _MEANS or sentence.children(child, "det"))
    ]


def _after(sentence: Sentence, word: Word, marker: str) -> list[Word]:
    found = sentence.children(word, "obl", "nmod")
    return [child for child in found if sentence.marker(child) == marker]
