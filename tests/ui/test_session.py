from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from corefcore.ui.runtime.session import QUERY_NAMES, Session


def test_a_link_restores_the_place_and_the_settings():
    teacher = Session("flood", step=4, selection=("m1", "m7"), keep_corrections=False)
    teacher.settings = replace(teacher.settings, sieves="paper", typed_only=True)
    teacher.genres["flood"], teacher.headlines["flood"] = "forum", (0, 0)
    student = Session()
    student.follow(teacher.to_query())
    assert replace(student, moves=0) == teacher


@given(st.dictionaries(st.sampled_from(QUERY_NAMES), st.text("-0²٣9 ax", max_size=12)))
def test_any_link_can_be_followed(query):
    session = Session()
    session.follow(query)
    assert session.step is None or session.step >= 0


def test_a_report_from_before_the_servers_move_is_ignored():
    session = Session()
    late = session.place() | {"step": 3}
    session.move_to("another")
    session.accept(late)
    assert session.step is None
    session.accept(session.place() | {"step": 3})
    assert session.step == 3
