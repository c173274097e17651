"""What a run would have scored without some of its errors."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import replace

import numpy as np

from corefcore.analysis.diagnosis import Diagnosis
from corefcore.analysis.mistakes import End, Error, Kind
from corefcore.analysis.study import Run
from corefcore.analysis.tally import from_row, to_row
from corefcore.core.document import Annotation, Link, Mention
from corefcore.core.partition import Partition
from corefcore.scoring import Scores


def scores_without(run: Run, errors: Iterable[Error]) -> Scores:
    """The collection's scores once these errors, and no others, are put right."""
    by_document = defaultdict(set)
    for error in errors:
        by_document[error.document_id].add(error)
    counts = np.array(to_row(run.scores), float)
    for id_, fixed in by_document.items():
        output = run.outputs[id_]
        counts += to_row(output.case.key.compare(repaired(run.diagnosis(id_), fixed)).scores())
        counts -= to_row(output.scores)
    return from_row(counts.round(9).tolist(), run.scores)


def repaired(diagnosis: Diagnosis, fixed: Collection[Error]) -> Annotation:
    """The system's annotation with some errors undone.

    A missed link can be added only between mentions that exist, or that are found by a fix.
    """
    ends = diagnosis.ends
    mention_of = {end: replace(end.mention, id=str(number)) for number, end in enumerate(ends)}
    present = {end for end in ends if end.system}
    for error in fixed:
        if len(error.ends) == 1:
            end = error.ends[0]
            if end.gold is None:
                present.discard(end)
            else:
                present.add(end)
                mention_of[end] = _corrected(mention_of[end], end.gold, error)

    hoppers = Partition(diagnosis.cells)
    links = [(k.kind, *pair) for k, pair in diagnosis.hierarchy if k.status == "correct"]
    for error in diagnosis.errors:
        first, last = error.ends[0], error.ends[-1]
        if error.kind in (Kind.MISSED_LINK, Kind.MISSED_PARENT):
            stands = error in fixed and present.issuperset(error.ends)
        else:
            stands = error not in fixed
        if error.link_kind is None:
            if stands:
                hoppers.join(first, last)
        elif stands:
            links.append((error.link_kind, first, last))
        elif error.kind is Kind.REVERSED_PARENT:
            links.append((error.link_kind, last, first))

    def name(end: End) -> str:
        return mention_of[end].id

    gold_place = {mention.id: index for index, mention in enumerate(diagnosis.gold.mentions)}
    righted = {e.ends[0] for e in fixed if len(e.ends) == 1 and e.kind is not Kind.WRONG_REALIS}

    def file_order(end: End) -> int:
        """The scorer pairs equal mentions in file order, so twins go first, in gold's."""
        has_twin = end.fault is None or end in righted
        return gold_place[end.gold.id] if end.gold and has_twin else len(gold_place)

    # Spurious mentions are dropped last, so that what was linked through them stays linked.
    whole = Annotation(
        tuple(mention_of[end] for end in sorted(ends, key=file_order)),
        tuple(tuple(map(name, hopper)) for hopper in hoppers.groups()),
        tuple(Link(kind, name(parent), name(child)) for kind, parent, child in links),
    )
    return whole if len(present) == len(ends) else whole.keeping(map(name, present))


def _corrected(mention: Mention, gold: Mention, error: Error) -> Mention:
    if error.kind is Kind.WRONG_REALIS:
        return replace(mention, realis=gold.realis)
    return replace(mention, span=gold.span, subtype=gold.subtype)
