"""Annotations written in a line, and random ones."""

from hypothesis import strategies as st

from corefcore.core.document import LINK_KINDS, Annotation, Link, Mention, Span


def mention(name, subtype="Conflict.Attack", **fields):
    """A mention placed by its name: `E7` covers 70 to 75, `b` covers 20 to 25."""
    place = 10 * (int(name[1:]) if name[1:] else ord(name) - ord("a") + 1)
    return Mention(name, Span.of(place, place + 5), name, subtype, **fields)


def annotation(hoppers, subevents="", members="", **fields):
    """`annotation("a b | c", "a>c")` has two hoppers, and c is a subevent of the first."""
    groups = tuple(tuple(hopper.split()) for hopper in hoppers.split("|"))
    links = tuple(
        Link(kind, *link.split(">"))
        for kind, text in (("subevent", subevents), ("member", members))
        for link in text.split()
    )
    return Annotation(tuple(mention(n) for g in groups for n in g), groups, links, **fields)


@st.composite
def annotations(draw, prefix="m", places=14, hoppers=6, cycles=True):
    """Mentions on a small grid, so that two draws share some, with double tags and any links."""
    spots = st.tuples(
        st.integers(0, places), st.sampled_from(["Life.Die", "Life.Die", "Life.Injure"])
    )
    mentions = [
        Mention(f"{prefix}{number}", Span.of(10 * place, 10 * place + 5), f"w{place}", subtype)
        for number, (place, subtype) in enumerate(
            draw(st.lists(spots, min_size=places // 3, max_size=2 * places, unique=True))
        )
    ]
    home = {m.id: draw(st.integers(0, hoppers)) for m in mentions}
    groups = tuple(tuple(i for i in home if home[i] == hopper) for hopper in range(hoppers + 1))
    ids = st.sampled_from(list(home))
    links = draw(
        st.lists(st.builds(Link, st.sampled_from(LINK_KINDS), ids, ids), min_size=3, max_size=10)
    )
    kept = [link for link in links if cycles or home[link.parent] < home[link.child]]
    return Annotation(tuple(mentions), groups, tuple(kept))
