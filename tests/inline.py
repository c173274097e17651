"""Documents written inline: `Police {arrested|Justice.Arrest-Jail|a} two men`.

The second field is the subtype and the third names the hopper; both are optional.
"""

import re
from collections import defaultdict
from functools import cache

from corefcore import Annotation, Document, Mention, Resolver, Span
from corefcore.core.document import UNTYPED

_MARK = re.compile(r"\{(.*?)\}")


@cache
def resolver(sieves="tuned", model=None):
    return Resolver(model, sieves, cache=True)


def marked(source, id_="inline"):
    text, mentions, hoppers = "", [], defaultdict(list)
    for number, piece in enumerate(_MARK.split(source)):
        if number % 2:
            piece, subtype, hopper = (*piece.split("|"), "", "")[:3]
            span = Span.of(len(text), len(text) + len(piece))
            mentions.append(Mention(f"m{len(mentions) + 1}", span, piece, subtype or UNTYPED))
            hoppers[hopper or number].append(mentions[-1].id)
        text += piece
    return Document(id_, text, Annotation(tuple(mentions), tuple(map(tuple, hoppers.values()))))


@cache
def prepared(source, given="mentions", model=None):
    return resolver(model=model).prepare(marked(source), given)


def found(text, model=None):
    """The typed events of a raw text, as (trigger, subtype)."""
    mentions = resolver(model=model).prepare(Document("raw", text)).annotation.mentions
    return {(m.text, m.subtype) for m in mentions if m.subtype != UNTYPED}
