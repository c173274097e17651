"""Gold documents as the tensors that the encoder learns from."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from typing import Any, Self

import numpy as np
import torch
from numpy.typing import NDArray

from corefcore.core.document import Annotation, Document, Mention, Range
from corefcore.providers.encoder.pair_features import PairFeatures
from corefcore.providers.encoder.relations import RELATIONS_OF, Relation
from corefcore.providers.encoder.words import BEGINS, CONTINUES, OUTSIDE, Indices, Words
from recipes.encoder.corpora import REALIS, Corpus, label_of

IGNORED = -100
LONGEST = 3800  # characters of a document that are trained on


@dataclass(frozen=True, eq=False)
class Lesson:
    """One document. `pool` averages words into triggers; `earlier` and `later` pair those."""

    corpus: Corpus
    pieces: Indices
    first_piece: torch.Tensor
    tags: torch.Tensor
    pool: torch.Tensor
    subtypes: torch.Tensor
    realis: torch.Tensor
    earlier: torch.Tensor
    later: torch.Tensor
    features: torch.Tensor
    allowed: torch.Tensor

    def to(self, device: torch.device) -> Self:
        own = {field.name: getattr(self, field.name) for field in fields(self)}
        moved: dict[str, Any] = {n: v.to(device) for n, v in own.items() if torch.is_tensor(v)}
        return replace(self, **moved)


def lesson_of(
    document: Document, corpus: Corpus, tokenizer: Any, labels: Sequence[str]
) -> Lesson | None:
    """None where there is no pair of triggers to learn from."""
    gold = document.annotation or Annotation()
    end = min(LONGEST, max(e for _, e in gold.coverage) + 100) if gold.coverage else LONGEST
    words = Words.of(document.text[:end], tokenizer)
    on_stretch: dict[Range, list[Mention]] = defaultdict(list)
    for mention in gold.mentions:
        if mention.span.pieces[0][1] <= end:
            on_stretch[words.covering(mention.span.pieces[0])].append(mention)
    stretches = sorted(on_stretch)
    if len(stretches) < 2:
        return None
    triggers = [on_stretch[stretch] for stretch in stretches]
    tags = np.full(len(words.ranges), IGNORED)
    for annotated in gold.coverage or [(0, end)]:
        tags[slice(*words.covering(annotated))] = OUTSIDE
    pool = np.zeros((len(stretches), len(tags)), np.float32)
    subtypes = np.zeros((len(stretches), len(labels)), np.float32)
    for row, (start, stop) in enumerate(stretches):
        tags[start], tags[start + 1 : stop] = BEGINS, CONTINUES
        pool[row, start:stop] = 1 / (stop - start)
        for mention in triggers[row] if corpus.has_labels else ():
            subtypes[row, labels.index(label_of(mention))] += 1 / len(triggers[row])
    realis = [REALIS.index(m.realis) if m.realis in REALIS else IGNORED for m, *_ in triggers]
    a, b = np.triu_indices(len(stretches), 1)
    features = PairFeatures(words, stretches).of(a, b)
    allowed = _allowed_relations(gold, corpus, triggers, a, b)
    arrays = (words.first_piece, tags, pool, subtypes, realis, a, b, features, allowed)
    return Lesson(corpus, words.pieces, *map(torch.as_tensor, arrays))


def _allowed_relations(
    gold: Annotation, corpus: Corpus, triggers: Sequence[Sequence[Mention]], a: Indices, b: Indices
) -> NDArray[np.bool_]:
    """The answers that each pair's labels leave open. An implied link may be given or not."""
    size = len(gold.hoppers)
    holds = np.zeros((len(triggers), size))
    for row, mentions in enumerate(triggers):
        holds[row, [gold.hopper_of[mention.id] for mention in mentions]] = 1
    allowed = np.zeros((len(a), len(Relation)), bool)
    allowed[:, Relation.NONE] = True
    for kind, relations in RELATIONS_OF.items():
        links = np.zeros((size, size))
        for link in gold.links:
            links[gold.hopper_of[link.parent], gold.hopper_of[link.child]] += link.kind == kind
        implied = links @ links + links @ links @ links
        direct = holds @ (links * (implied == 0)) @ holds.T > 0
        indirect = holds @ implied @ holds.T > 0
        for relation, pair in zip(relations, [(a, b), (b, a)], strict=True):
            allowed[:, relation] = direct[pair] | indirect[pair] | (kind not in corpus.links)
            allowed[direct[pair], Relation.NONE] = False
    allowed[(holds @ holds.T > 0)[a, b]] = np.arange(len(Relation)) == Relation.SAME
    return allowed
