"""A small annotated story, and shorthand for what the tests say about it."""

from dataclasses import replace

from hypothesis import strategies as st

from corefcore.core.document import Annotation, Argument, Document, Entity, Link, Mention, Span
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


ATTACKS = ("Raid", "raid", "attack", "strike", "blast", "bombing")


@st.composite
def annotations(draw, prefix):
    """Versions of the story that differ in every way that two annotators can."""
    place = {word: draw(st.sampled_from([None, 0, 0, 0, 1, 1, 2])) for word in ATTACKS}
    present = [word for word in ATTACKS if place[word] is not None]
    hoppers = "|".join(" ".join(w for w in present if place[w] == n) for n in range(3))
    parents = {child: draw(st.sampled_from([None, *present])) for child in ("killed", "wounded")}
    links = " ".join(f"{parent}>{child}" for child, parent in parents.items() if parent)
    subtypes = {
        w: draw(st.sampled_from([ATTACK] * 4 + ["Other.Event"])) if w in present else None
        for w in ATTACKS
    }
    found = annotation(hoppers, links, prefix, **subtypes)
    things = draw(st.lists(st.sampled_from(["two", "five", "ship", "town"]), unique=True))
    entities = [
        Entity(
            span(w),
            draw(st.sampled_from(["PER", "LOC"])),
            draw(st.sampled_from(["", "c", "c", "d"])),
        )
        for w in things
    ]

    def varied(mention):
        if mention.text not in ("killed", "strike"):
            return mention
        words = draw(
            st.sampled_from(
                [mention.text, {"killed": "killed two", "strike": "the strike"}[mention.text]]
            )
        )
        roles = ((entity, draw(st.sampled_from([None, "Victim", "Place"]))) for entity in entities)
        arguments = tuple(Argument(r, e.span, e.span.text(TEXT), e.type) for e, r in roles if r)
        realis = draw(st.sampled_from(["Actual", "Other"]))
        return replace(mention, span=span(words), text=words, realis=realis, arguments=arguments)

    kinds = (replace(k, kind=draw(st.sampled_from(["subevent", "member"]))) for k in found.links)
    return replace(
        found,
        mentions=tuple(map(varied, found.mentions)),
        links=tuple(kinds),
        entities=tuple(entities),
    )
