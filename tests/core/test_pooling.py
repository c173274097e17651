from corefcore.core.document import Annotation, Argument, Entity, Mention, Span
from corefcore.core.pooling import Cast

TEXT = "A man fled. He hit soldiers. The suspect, Joe Bloggs, hit 12 soldiers and a cook. They ran."


def at(words):
    return Span.of(TEXT.index(words), TEXT.index(words) + len(words))


def cast_of(*chained):
    return Cast(Annotation(entities=tuple(Entity(at(w), "PER", "C1") for w in chained)), TEXT)


def test_a_pronoun_is_shown_with_the_name_of_its_chain():
    he = Argument("Person", at("He"))
    assert cast_of("A man", "He").shown(he) == "He (A man)"
    assert cast_of("A man", "He", "Joe Bloggs").shown(he) == "He (Joe Bloggs)"
    assert cast_of("He").shown(he) == "He"
    assert cast_of("A man", "The suspect").shown(Argument("", at("The suspect"))) == "The suspect"


def test_pooling_lists_each_participant_once_by_its_fullest_words():
    first = (Argument("Attacker", at("He")), Argument("Target", at("soldiers")))
    second = (
        Argument("Attacker", at("Joe Bloggs")),
        Argument("Target", at("12 soldiers")),
        Argument("Target", at("a cook")),
    )
    mentions = [Mention("", at("hit"), arguments=arguments) for arguments in (first, second)]
    pooled = cast_of("He", "Joe Bloggs").pooled(mentions)
    names = {role: [each.name for each in found] for role, found in pooled.items()}
    assert names == {"Attacker": ["Joe Bloggs"], "Target": ["12 soldiers", "a cook"]}
