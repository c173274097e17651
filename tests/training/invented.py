"""A small invented corpus with every layer, in Rich ERE's labels or in labels of its own."""

import random

from corefcore import Annotation, Argument, Document, Entity, Link, Mention, Span

TOWNS = ["Holm", "Varde", "Kestrin", "Orlam"]
GROUPS = ["Rebels", "Pirates", "Gunmen", "Soldiers"]
RICH_ERE = {"attack": "Conflict.Attack", "die": "Life.Die", "arrest": "Justice.Arrest-Jail"}
OWN = {"attack": "Strife.Raid", "die": "Harm.Death", "arrest": "Law.Capture"}


def invented(number, subtypes):
    chance = random.Random(number)
    (town, other), group = chance.sample(TOWNS, 2), chance.choice(GROUPS)
    noun = chance.choice(["attack", "raid"])
    sentences = [
        (f"{group} attacked {town} on Monday.", "attacked", "attack", "a",
         {group: "Attacker", town: "Place"}),
        (f"Two guards died in {town}.", "died", "die", "d", {"guards": "Victim", town: "Place"}),
        (f"The mayor condemned the {noun}.", noun, "attack", "a", {}),
        ("Police arrested a farmer.", "arrested", "arrest", "r",
         {"Police": "Agent", "farmer": "Person"}),
        ("The mayor praised the arrest.", "arrest", "arrest", "r", {}),
        (f"Bandits may attack {other} next year.", "attack", "attack", "x", {other: "Place"}),
    ]  # fmt: skip
    text, mentions, entities, hoppers = "", [], [], {}
    for sentence, trigger, kind, hopper, roles in sentences:
        spans = {
            word: Span.of(start, start + len(word))
            for word in (trigger, *roles, "mayor")
            if word in sentence
            for start in [len(text) + sentence.index(word)]
        }
        types = {word: "GPE" if word in TOWNS else "PER" for word in spans if word != trigger}
        entities += [Entity(spans[word], type_) for word, type_ in types.items()]
        arguments = tuple(Argument(role, spans[w], w, types[w]) for w, role in roles.items())
        realis = "Other" if hopper == "x" else "Actual"
        id_ = f"E{len(mentions) + 1}"
        mentions.append(Mention(id_, spans[trigger], trigger, subtypes[kind], realis, arguments))
        hoppers.setdefault(hopper, []).append(id_)
        text += f"{sentence}\n"
    annotation = Annotation(
        tuple(mentions),
        tuple(map(tuple, hoppers.values())),
        (Link("subevent", "E1", "E2"),),
        tuple(entities),
    )
    return Document(f"doc{number:02}", text, annotation)


def corpus(numbers, subtypes=RICH_ERE):
    return [invented(number, subtypes) for number in numbers]
