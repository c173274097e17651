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
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[[sieve]", "not valid TOML.*line 1"),
        ("version = 99", "newer corefcore"),
        ("window = -1", "window"),
        (ROW + "threshold = 3", "sieve 1: .*<= 1.0 for `threshold`"),
        (ROW + 'threshold = "high"', "sieve 1: .*got `str` for `threshold`"),
        (ROW + 'colour = "red"', "sieve 1: unknown key 'colour'"),
        (ROW + ROW, "two sieves are named 'a'"),
        ('[[sieve]]\nname = "a"', "at least one condition"),
    ],
)
def test_a_bad_file_is_named_with_the_cause(tmp_path, text, message):
    path = tmp_path / "mine.toml"
    path.write_text(text, encoding="utf-8")
    with pytest.raises(CorefcoreError, match=f"mine.toml.*{message}"):
        load_sieves(path)


def test_unknown_names_list_the_choices():
    with pytest.raises(CorefcoreError, match="tuned, paper"):
        load_sieves("tunde")
    with pytest.raises(CorefcoreError, match=r"mine, sieve a: unknown condition.*same_lemma"):
        Resolver(sieves=SieveSet("mine", (Sieve("a", ("same_lema",)),)))
