from itertools import combinations

from corefcore import Document
from corefcore.providers.encoder.relations import Relations
from tests.inline import resolver

TEXT = "The attack destroyed a depot. Two guards died in the blast. Police arrested a driver."


def test_a_pairs_probabilities_do_not_depend_on_what_it_is_asked_with():
    ready, scorer = resolver().prepare(Document("a", TEXT)), resolver().model.parents
    reading = scorer.network.reading(ready.parse)
    mentions = [reading.stretch(mention.span) for mention in ready.annotation.mentions]
    edges = list(combinations(range(len(mentions)), 2))
    together, apart = (Relations(scorer.heads, reading, mentions) for _ in range(2))
    assert len(edges) > 5
    assert together.of(edges).tolist() == [apart.of([edge])[0].tolist() for edge in edges]
