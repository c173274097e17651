from hypothesis import given
from hypothesis import strategies as st

from corefcore.core.document import Annotation, Mention, Span
from corefcore.pipeline.trace import Decision, Pass, Trace
from corefcore.views.hoppers import number_hoppers, number_steps

MENTIONS = tuple(Mention(id_, Span.of(n, n + 1)) for n, id_ in enumerate("abcdefgh"))
ids = st.sampled_from("abcdefgh")


@given(st.lists(st.tuples(ids, ids).filter(lambda pair: pair[0] != pair[1]), max_size=10))
def test_a_hopper_keeps_its_number_as_it_grows(pairs):
    decisions = tuple(Decision(0, "coreference", *pair, ()) for pair in pairs)
    trace = Trace(Annotation(MENTIONS, (("a", "c"),)), (Pass("p", "P", ""),), decisions)
    numbers, made = number_steps(trace)
    for step, (pair, number) in enumerate(zip(pairs, made, strict=True), 1):
        state = trace.annotation_at(step)
        earlier = {numbers[id_] for id_ in pair if id_ in numbers}
        assert number in earlier if earlier else number not in numbers.values()
        numbers |= dict.fromkeys(state.hoppers[state.hopper_of[pair[0]]], number)
    assert numbers == number_hoppers(trace.result)


def test_after_a_split_the_larger_part_keeps_the_number():
    split = Annotation(MENTIONS, (("a", "b"), ("c", "d", "e")))
    numbers = number_hoppers(split, dict.fromkeys("abcde", 1))
    assert (numbers["a"], numbers["c"], numbers.get("f")) == (2, 1, None)
