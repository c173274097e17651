"""What the encoder learns, and from which corpora."""

from dataclasses import dataclass

from corefcore.core.document import LinkKind, Mention

ATTRIBUTION = "Attribution"  # a bare "said" is learned apart from other untyped events
REALIS = ("Actual", "Other", "Generic")


@dataclass(frozen=True)
class Corpus:
    """`share` of it is drawn in each epoch. It teaches coreference, and what else is named."""

    name: str
    share: float
    tagger: str = ""
    has_labels: bool = False
    links: tuple[LinkKind, ...] = ()


CORPORA = (
    Corpus("labelled", 1.0, "events", True, ("subevent", "member")),
    Corpus("ecbplus", 0.7, "broad"),
    Corpus("hieve", 1.5, links=("subevent",)),
    Corpus("casie", 0.2),
)


def label_of(mention: Mention) -> str:
    return ATTRIBUTION if mention.note == "attribution" else mention.subtype
