from dataclasses import replace

import pytest

from corefcore import formats
from corefcore.core.document import ALL_LAYERS, Annotation, Argument, Mention
from corefcore.core.labels import RICH_ERE_SUBTYPES
from corefcore.core.scheme import EventType, Scheme
from corefcore.support.errors import CorefcoreError
from corefcore.workspace import edits, schemes
from corefcore.workspace.batches import last_batch, undo_batch
from corefcore.workspace.layers import IMPORTED, annotation_in
from corefcore.workspace.scheme_files import derived_scheme, read_scheme, rich_ere_scheme, to_toml
from tests.workspace.stories import ATTACK, GOLD, STORY, after, annotation, groups, span, start

VIOLENCE = EventType("Violence", 'Any "blow"', ("a raid",), "v", "#aa0000", ("Target",), (ATTACK,))
OWN = Scheme("Mine", (VIOLENCE,), ("PER",), ("Fact", "Rumour"), guidelines="# Rules\n\n<b>\\x\n")


def subtypes(workspace, layer="ann"):
    return {m.id: m.subtype for m in annotation_in(workspace, "story", layer).mentions}


@pytest.mark.parametrize("scheme", [OWN, rich_ere_scheme()])
def test_a_scheme_survives_toml(scheme):
    assert read_scheme("a.toml", to_toml(scheme).encode()) == scheme


def test_the_default_has_every_rich_ere_subtype(workspace):
    names = {type_.name for type_ in workspace.setup("news").scheme.types}
    assert names == {*RICH_ERE_SUBTYPES.values(), "Other.Event"}


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("s.toml", 'name = "x"\n[[types]\n', "not valid TOML.*line 2"),
        (
            "s.toml",
            '[[types]]\nname = "A"\n\n[[types]]\nname = "B"\ncolor = "#000000"',
            "line 6: .*“color”; use colour",
        ),
        (
            "s.toml",
            '[[types]]\nname = "A"\n[[types]]\nkey = "b"',
            "line 3: this event type has no name",
        ),
        (
            "s.toml",
            '[[types]]\nname = "A"\nroles = []\n[[types]]\nname = "B"\nroles = "x"',
            "line 6: roles: Expected",
        ),
        (
            "s.toml",
            '[[types]]\nname = "A.b"\n[[types]]\nname = "a_B"',
            "line 4: .*twice .also as “A.b”",
        ),
        ("s.toml", '[[types]]\nname = "A"\ncolour = "red;x"', "line 3: the colour of A"),
        ("s.toml", '\nlayers = ["hopers"]', "line 2: layers: .*hopers"),
        ("s.toml", "version = 9", "newer corefcore"),
        ("s.toml", "", "no event types"),
        ("s.toml", "#\n\udce9", "line 2: this is not UTF-8"),
        ("annotation.conf", "[entities]\nPER\n[event]\n", "line 3: brat has no section"),
        ("annotation.conf", "[events]\nDie Victim\n", "line 2: write the roles of Die"),
        ("annotation.conf", "[events]\nDie\n\nDie\n", "line 4: .*twice"),
    ],
)
def test_a_bad_file_is_refused_with_its_line_and_cause(name, content, cause):
    with pytest.raises(CorefcoreError, match=f"^{name}.*{cause}"):
        read_scheme(name, content.encode(errors="surrogateescape"))


def test_brats_configuration_is_read_with_its_macros_and_hierarchy():
    conf = (
        "# ours\r\n[entities]\r\n!Thing\r\n\tPerson\r\n-----\r\nPlace\r\n"
        "[relations]\r\nOwns Arg1:Person, Arg2:Place\r\n"
        "[events]\r\n<WHO>=Person|Place\r\n!Life\r\n"
        "\tLife_Die\tVictim+:<WHO>, Place-Arg?:Place, Cause{1-2}:<EVENT>\r\nRain\r\n"
        "[attributes]\r\nNegated Arg:<EVENT>\r\nRealis Arg:<EVENT>, Value:Yes|No\r\n"
    )
    scheme = read_scheme("annotation.conf", conf.encode())
    assert [(t.name, t.roles) for t in scheme.types] == [
        ("Life.Die", ("Victim", "Place-Arg", "Cause")),
        ("Rain", ()),
    ]
    assert (scheme.entity_types, scheme.realis) == (("Person", "Place"), ("Yes", "No"))


def test_a_derived_scheme_and_our_brat_export_flag_nothing_in_their_corpus():
    corpus = after(
        start(),
        edits.AddArgument("killed", span("two"), "Victim"),
        edits.SetEntity(span("two"), "PER"),
    )
    exported = formats.render([replace(STORY, annotation=corpus.annotation)], "brat")[
        "annotation.conf"
    ]
    exported = exported if isinstance(exported, bytes) else exported.encode()
    for scheme in (
        derived_scheme("x", [corpus.annotation]),
        read_scheme("annotation.conf", exported),
    ):
        assert [t.name for t in scheme.types] == [ATTACK, "Life.Die", "Life.Injure"]
        assert "arguments" in scheme.layers and scheme.entity_types == ("PER",)
        assert not any(map(scheme.strays_of, corpus.annotation.mentions))


def test_the_resolvers_subtypes_are_mapped_and_the_rest_flagged_or_left_out():
    begun = after(replace(start("raid attack", "raid>killed"), scheme=OWN)).annotation
    assert [OWN.strays_of(begun.by_id[id_]) for id_ in ("raid", "killed")] == [
        ["Actual"],
        ["Life.Die", "Actual"],
    ]
    strict = replace(OWN, suggest_unmapped=False, layers=frozenset({"types"}))
    state = after(replace(start("raid attack", "raid>killed"), scheme=strict))
    assert {(m.subtype, m.realis) for m in state.annotation.mentions} == {("Violence", "")}
    assert (groups(state), state.annotation.layers) == ("", {"mentions", "types"})


def test_renaming_reaches_every_layer_and_is_undone_under_later_edits(workspace):
    for name in ("ann", "bob"):
        workspace.apply("story", name, start("raid attack"))
    renamed = replace(rich_ere_scheme().type_named(ATTACK), name="Violence")
    schemes.save_type(workspace, "news", "lead", ATTACK, renamed)
    assert {subtypes(workspace, layer)["raid"] for layer in ("ann", "bob", IMPORTED)} == {
        "Violence"
    }
    assert workspace.document("story").annotation == GOLD
    for edit in (edits.Join(("strike",), "raid"), edits.SetSubtype(("blast",), "Other.Event")):
        workspace.apply("story", "ann", edit)
    undo_batch(workspace, last_batch(workspace, scheme_of="news"))
    assert workspace.corrected("story", "bob") == after(start("raid attack")).annotation
    assert subtypes(workspace) == {
        m.id: m.subtype for m in annotation(blast="Other.Event").mentions
    }
    assert groups(workspace.history("story", "ann")) == "raid attack strike"
    assert workspace.setup("news").own_scheme is None


def test_a_merge_is_undone_mention_by_mention_and_a_removed_type_is_only_flagged(workspace):
    before = workspace.apply("story", "ann", start()).annotation
    merge = schemes.merge_type(workspace, "news", "ann", "Life.Injure", "Life.Die")
    assert subtypes(workspace)["wounded"] == "Life.Die"
    removal = schemes.remove_type(workspace, "news", "ann", "Life.Die")
    assert schemes.stray_labels(workspace, "news", ["ann"]) == ({"Life.Die": 2}, {})
    with pytest.raises(CorefcoreError, match="undo that first"):
        undo_batch(workspace, merge)
    for batch in (removal, removal, merge):
        undo_batch(workspace, batch)
    assert workspace.corrected("story", "ann") == before


def test_stray_roles_are_not_taken_for_types(workspace):
    schemes.change_scheme(workspace, "news", "ann", replace(OWN, layers=ALL_LAYERS), "Mine")
    time = Argument("Time", span("blast"))
    raid = Mention("raid", span("raid"), "raid", "Violence", "Fact", (time,))
    workspace.apply("story", "ann", edits.Start("imported", Annotation((raid,))))
    assert schemes.stray_labels(workspace, "news", ["ann"]) == ({}, {"Time of Violence": 1})


def test_deriving_keeps_what_was_written_about_the_types_that_stay():
    derived = derived_scheme("x", [GOLD], OWN)
    assert derived.type_named("Violence") == VIOLENCE and derived.type_named(ATTACK) is None
    assert derived.type_named("Life.Die").examples == ("killed",)
    assert derived.guidelines == OWN.guidelines
