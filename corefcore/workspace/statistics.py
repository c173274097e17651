"""What a corpus holds, as the rows of a table for a paper."""

from collections import Counter

from corefcore.core.document import LINK_KINDS
from corefcore.core.markup import without_tags
from corefcore.workspace.briefs import briefs_in, texts_in
from corefcore.workspace.layers import IMPORTED
from corefcore.workspace.store import Workspace

LARGE_HOPPER = 6


def corpus_statistics(
    workspace: Workspace, collection: str | None, layer: str
) -> list[tuple[str, str, int]]:
    """Section, item and count, over the documents that have this layer."""
    briefs, texts = briefs_in(workspace, layer, collection), texts_in(workspace, collection)
    mentions = [mention for brief in briefs.values() for mention in brief.mentions]
    sizes = Counter(min(len(h), LARGE_HOPPER) for brief in briefs.values() for h in brief.hoppers)
    links = Counter[str]()
    for brief in briefs.values():
        hopper = {id_: index for index, ids in enumerate(brief.hoppers) for id_ in ids}
        links.update(
            kind for kind, *_ in {(k.kind, hopper[k.parent], hopper[k.child]) for k in brief.links}
        )
    name = workspace.setup(collection).scheme.name_for if layer == IMPORTED else str
    sections = {
        "Corpus": [
            ("Documents", len(briefs)),
            ("Words", sum(len(without_tags(texts[id_]).split()) for id_ in briefs)),
            ("Event mentions", len(mentions)),
            ("Hoppers", sizes.total()),
        ],
        "Mentions by type": Counter(name(m.subtype) for m in mentions).most_common(),
        "Mentions by realis": Counter(m.realis for m in mentions if m.realis).most_common(),
        "Hoppers by size": [
            (f"{size} or more" if size == LARGE_HOPPER else str(size), sizes[size])
            for size in sorted(sizes)
        ],
        "Links": [(kind.capitalize(), links[kind]) for kind in LINK_KINDS],
        "Arguments by role": Counter(role for m in mentions for role in m.roles).most_common(),
    }
    return [(section, *row) for section, rows in sections.items() for row in rows]
