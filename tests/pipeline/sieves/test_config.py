from dataclasses import replace
from pathlib import Path

import pytest

from corefcore import CorefcoreError, Resolver
from corefcore.pipeline.sieves.config import PRESETS, Sieve, SieveSet, load_sieves

ROW = '[[sieve]]\nname = "a"\nconditions = ["same_lemma"]\n'


@pytest.mark.parametrize("name", PRESETS)
def test_presets_round_trip(name):
    assert SieveSet.from_toml(load_sieves(name).to_toml()) == load_sieves(name)


def test_a_version_1_file_opens():
    sieves = load_sieves(Path(__file__).parents[2] / "fixtures" / "sieves-v1.toml")
    assert sieves == SieveSet(
        "strict first",
        (
            Sieve(
                "strict", ("same_lemma", "no_clash"), "Strict", forum_conditions=("same_trigger",)
            ),
            Sieve("rest", ("likely",), threshold=0.4, linking="best", enabled=False),
        ),
        hierarchy=False,
        window=20,
        scorer="classic",
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[[sieve]", "not valid TOML.*line 1"),
        ("version = 99", "newer corefcore"),
        ("# nothing yet\n", "is empty"),
        ('extends = "tund"', "the presets are tuned"),
        (f'extends = "paper"\n{ROW}before = "lerned"', "the sieves are headline"),
        ('extends = "paper"\n[[sieve]]\nname = "lerned"\nenabled = false', "lerned.*condition"),
        (f'extends = "paper"\n{ROW}colour = 1', "sieve 1 .a.: unknown key"),
        (ROW.replace("sieve", "sieves"), r"'sieves'; the keys are .*\[\[sieve\]\]"),
        ("window = -1", "window"),
        (ROW + "threshold = 3", "sieve 1 .a.: .*<= 1.0 for `threshold`"),
        (ROW + 'threshold = "high"', "sieve 1 .a.: .*got `str` for `threshold`"),
        (ROW + 'colour = "red"', "sieve 1 .a.: unknown key 'colour'"),
        (ROW + 'linking = "BEST"', "`linking` must be closest or best, not 'BEST'"),
        (ROW + ROW, "two sieves are named 'a'"),
        ('[[sieve]]\nname = "a"', "at least one condition"),
    ],
)
def test_a_bad_file_is_named_with_the_cause(tmp_path, text, message):
    path = tmp_path / "mine.toml"
    path.write_text(text, encoding="utf-8")
    with pytest.raises(CorefcoreError, match=f"mine.toml.*{message}"):
        load_sieves(path)


def test_a_file_extends_a_preset():
    text = f"""extends = "paper"
        window = 9
        {ROW}before = "known"
        [[sieve]]
        name = "strict"
        enabled = false
        [[sieve]]
        name = "headline"
        before = "learned"
        """
    headline, strict, trigger, similar, known, learned = load_sieves("paper").sieves
    mine = SieveSet.from_toml(text, "mine.toml")
    off, new = replace(strict, enabled=False), Sieve("a", ("same_lemma",))
    assert mine.sieves == (off, trigger, similar, new, known, headline, learned)
    assert (mine.name, mine.window) == ("mine", 9)
    same = SieveSet.from_toml('extends = "tuned"')
    assert replace(load_sieves("tuned"), name=same.name, description=same.description) == same


@pytest.mark.parametrize(
    ("file", "window", "name"),
    [("mine", 3, "mine"), ("tuned", 3, "tuned (edited)"), ("mine", None, "tuned")],
)
def test_an_edited_preset_does_not_keep_its_name(tmp_path, file, window, name):
    tuned, path = load_sieves("tuned"), tmp_path / f"{file}.toml"
    path.write_text(replace(tuned, window=window or tuned.window).to_toml(), encoding="utf-8")
    assert load_sieves(path).name == name


def test_unknown_names_list_the_choices():
    with pytest.raises(CorefcoreError, match="tuned, paper"):
        load_sieves("tunde")
    with pytest.raises(CorefcoreError, match=r"mine, sieve a: unknown condition.*same_lemma"):
        Resolver(sieves=SieveSet("mine", (Sieve("a", ("same_lema",)),)))
