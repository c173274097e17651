"""Finding mentions, and words that are not yet mentions, across a collection."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from operator import attrgetter
from typing import NamedTuple
from unicodedata import normalize

from corefcore.core.document import Range, Span, label_key
from corefcore.core.markup import without_tags
from corefcore.core.scheme import Scheme
from corefcore.support.wording import one_line
from corefcore.workspace.briefs import BriefMention, Pieces, briefs_in, texts_in, touches
from corefcore.workspace.differences import differences
from corefcore.workspace.layers import IMPORTED, layer_title
from corefcore.workspace.store import Workspace

CONTEXT = 42


@dataclass(frozen=True)
class Query:
    """A hit meets every condition that is set.

    `words` are found whole, in any letter case; `*` stands for any letters. With `any_form`,
    each word is a lemma. `differs_from` is another layer.
    """

    layers: tuple[str, ...]
    words: str = ""
    any_form: bool = False
    subtype: str = ""
    realis: str = ""
    role: str = ""
    note: str = ""
    differs_from: str | None = None
    outside_scheme: bool = False

    @property
    def needs_a_mention(self) -> bool:
        labels = self.subtype or self.realis or self.role or self.note
        return bool(labels or self.outside_scheme or not self.words.strip())


class Hit(NamedTuple):
    """`mention` is None for words that the layer has not marked. `why` tells a disagreement."""

    document_id: str
    layer: str
    pieces: Pieces
    mention: BriefMention | None
    why: str = ""

    @property
    def span(self) -> Span:
        return Span(self.pieces)


def search(workspace: Workspace, collection: str | None, query: Query) -> list[Hit]:
    """In the order of the documents, then of the text."""
    scheme = workspace.setup(collection).scheme
    with workspace.transaction():
        ids = workspace.document_ids(collection)
        texts = texts_in(workspace, collection) if query.words.strip() else None
    find, fits = _word_finder(query), _label_test(query, scheme)
    places = None if texts is None else {id_: at for id_ in ids if (at := find(texts[id_]))}
    wanted = dict.fromkeys(
        [*query.layers, *([] if query.differs_from is None else [query.differs_from])]
    )
    briefs = {layer: briefs_in(workspace, layer, collection, places) for layer in wanted}
    if any(type_.aliases for type_ in scheme.types):
        for mention in (m for brief in briefs.get(IMPORTED, {}).values() for m in brief.mentions):
            mention.subtype = scheme.name_for(mention.subtype)

    def hits_in(id_: str, layer: str, stretches: list[Range] | None) -> Iterator[Hit]:
        brief = briefs[layer].get(id_)
        if query.differs_from is not None:
            other, name = briefs[query.differs_from].get(id_), layer_title(query.differs_from)
            for m, ours, why in differences(brief, other, name) if brief and other else ():
                if fits(m) and (stretches is None or touches(m.span.pieces, stretches)):
                    yield Hit(id_, layer, m.span.pieces, m if ours else None, why)
            return
        mentions = brief.mentions if brief else ()
        found = [m for m in mentions if stretches is None or touches(m.span.pieces, stretches)]
        yield from (Hit(id_, layer, m.span.pieces, m) for m in found if fits(m))
        # Words in a document that none of the layers has are listed once.
        is_first_of_none = layer == query.layers[0] and not any(
            id_ in own for own in briefs.values()
        )
        if stretches and not query.needs_a_mention and (brief or is_first_of_none):
            marked = [piece for m in found for piece in m.span.pieces]
            yield from (Hit(id_, layer, (s,), None) for s in stretches if not touches((s,), marked))

    hits: list[Hit] = []
    for id_ in ids if places is None else places:
        stretches = None if places is None else places[id_]
        own = (hit for layer in query.layers for hit in hits_in(id_, layer, stretches))
        hits += sorted(own, key=attrgetter("pieces"))
    return hits


def in_context(text: str, hit: Hit) -> tuple[str, str, str]:
    """The words before, the hit's own, and those after."""
    start, end = hit.pieces[0][0], hit.pieces[-1][1]
    before, after = text[max(start - CONTEXT, 0) : start], text[end : end + CONTEXT]
    before = re.sub(r"^\S*", "…", before) if start > CONTEXT else before
    after = re.sub(r"\S*$", "…", after, count=1) if end + CONTEXT < len(text) else after
    words = hit.span.text(text) if text or not hit.mention else hit.mention.text
    return one_line(without_tags(before)), one_line(words), one_line(without_tags(after))


def _folded(text: str) -> str:
    """Of the same length, so that offsets hold: İ is the one letter that would grow."""
    return text.replace("İ", "i").replace("’", "'").lower()


def _word_finder(query: Query) -> Callable[[str], list[Range]]:
    def either(word: str) -> str:
        forms = _forms(word) if query.any_form and "*" not in word else [word]
        forms = sorted({normalize(kind, form) for form in forms for kind in ("NFC", "NFD")})
        escaped = (r"\w*".join(map(re.escape, re.split(r"\*+", form))) for form in forms)
        return f"(?:{'|'.join(escaped)})"

    words = _folded(query.words).split()
    start = r"(?<!\w)" if query.words.lstrip().startswith("*") else ""  # else checked below, faster
    pattern = re.compile(start + r"\s+".join(map(either, words)) + r"(?!\w)")

    def find(text: str) -> list[Range]:
        folded, found, at = _folded(text), [], 0
        while at < len(text) and (match := pattern.search(folded, at)):
            s, e = match.span()
            is_whole = s < e and not (s and text[s - 1].isalnum() and text[s].isalnum())
            if is_whole:
                found.append((s, e))
            at = e if is_whole else s + 1
        return found

    return find


def _forms(word: str) -> list[str]:
    import lemminflect

    lemmas = {lemma for some in lemminflect.getAllLemmas(word).values() for lemma in some}
    tables = [lemminflect.getAllInflections(lemma) for lemma in lemmas]
    if not lemmas:
        guessed = lemminflect.getAllLemmasOOV(word, "VERB").get("VERB", ())
        tables = [
            lemminflect.getAllInflectionsOOV(w, pos)
            for w in {word, *guessed}
            for pos in ("VERB", "NOUN")
        ]
    return sorted({word, *(form for table in tables for forms in table.values() for form in forms)})


def _label_test(query: Query, scheme: Scheme) -> Callable[[BriefMention], bool]:
    subtype, realis, role = map(label_key, (query.subtype, query.realis, query.role))
    note = query.note.strip().casefold()
    strays = cache(scheme.strays)

    def fits(m: BriefMention) -> bool:
        return bool(
            (not subtype or label_key(m.subtype) == subtype)
            and (not realis or label_key(m.realis) == realis)
            and (not role or any(label_key(a.role) == role for a in m.arguments))
            and (not note or (m.note and (note == "*" or note in m.note.casefold())))
            and (not query.outside_scheme or strays(m.subtype, m.realis, m.roles))
        )

    return fits
