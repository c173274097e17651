"""A small annotated story, and shorthand for what the tests say about it."""

from corefcore.core.document import Annotation, Document, Link, Mention, Span
from corefcore.workspace.corrections import Corrections
from corefcore.workspace.edits import Start

TEXT = (
    "Raid hits port\n\nA raid 💥 killed two. The attack wounded five, and the strike sank a ship. "
    "Later a blast hit the town. The bombing followed talks."
)
ATTACK = "Conflict.Attack"
SUBTYPES = {
    "Raid": ATTACK,
    "raid": ATTACK,
    "killed": "Life.Die",
    "attack": ATTACK,
    "wounded": "Life.Injure",
    "strike": ATTACK,
    "blast": ATTACK,
    "bombing": ATTACK,
}


def span(words):
    return Span.of(TEXT.index(words), TEXT.index(words) + len(words))


def annotation(hoppers="", links="", prefix="", **subtypes):
    """`annotation("raid attack | blast bombing", "raid>killed")`. A subtype of None drops one."""
    mentions = tuple(
        Mention(prefix + word, span(word), word, subtype, "Actual")
        for word, subtype in (SUBTYPES | subtypes).items()
        if subtype
    )
    return Annotation(
        mentions,
        tuple(tuple(prefix + word for word in group.split()) for group in hoppers.split("|")),
        tuple(Link("subevent", *(prefix + w for w in link.split(">"))) for link in links.split()),
    )


GOLD = annotation("Raid raid attack strike | blast bombing", "raid>killed attack>wounded")
STORY = Document("story", TEXT, GOLD)


def start(hoppers="", links="", **subtypes):
    found = annotation(hoppers, links, **subtypes)
    return Start("resolver", found, found)


def after(*edits):
    corrections = Corrections()
    for edit in edits:
        corrections, _ = edit.apply(corrections, TEXT)
    return corrections


def groups(corrections):
    return " | ".join(" ".join(h) for h in corrections.annotation.hoppers if len(h) > 1)


def links(corrections):
    return " ".join(f"{link.parent}>{link.child}" for link in corrections.annotation.links)
