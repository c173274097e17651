"""The docs' `sh` commands and Python give what they promise, and their links lead somewhere.

In a Python example, the comment after a `print` is part of what it must print.
"""

import re
import shlex
from pathlib import Path

import pytest

from corefcore import Resolver, read, score
from corefcore.cli import COMMANDS, build_parser, main
from corefcore.pipeline.sieves.config import SieveSet, load_sieves
from corefcore.pipeline.sieves.reference import reference

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
DATA_FOLDERS = ("corefcore/models", "benchmarks/data", "sample_docs", "sample_collection")
OTHER_PAGES = [ROOT / "CHANGELOG.md", *(ROOT / folder / "README.md" for folder in DATA_FOLDERS)]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.S | re.M)


def commands(page):
    lines = (line for block in blocks(page, "sh") for line in block.splitlines())
    return [shlex.split(line, comments=True)[1:] for line in lines if line.startswith("corefcore ")]


def texts_and_events(*paths):
    documents = read(*paths)
    return {d.id: d.text and len(d.annotation.mentions if d.annotation else ()) for d in documents}


def check_resolve(options, printed):
    if options.to == "csv-events":
        assert len(Path(options.output).read_text(encoding="utf-8").splitlines()) > 1
        return
    written = read(options.output)
    assert [d.id for d in written] == [d.id for d in read(*options.paths)]
    assert all(document.annotation.mentions for document in written)


def check_convert(options, printed):
    assert texts_and_events(options.output) == texts_and_events(*options.paths)


def check_export(options, printed):
    (document,) = read(options.output)
    assert max(map(len, document.annotation.hoppers)) == 2


def check_score(options, printed):
    sides, across = (read(options.gold), read(options.system)), options.across_documents
    assert f"{score(*sides, across_documents=across).average:.2f}" in printed


def check_train(options, printed):
    assert Resolver(options.output).model.folder == Path(options.output)
    assert "triggers" in printed


def check_sieves(options, printed):
    assert printed == reference() or SieveSet.from_toml(printed) == load_sieves(options.name)


def check_report(options, printed):
    assert re.search(r"\d\.\d\d", printed)


CHECKS = {
    "resolve": check_resolve,
    "convert": check_convert,
    "export": check_export,
    "score": check_score,
    "sieves": check_sieves,
    "train": check_train,
}


@pytest.mark.parametrize("page", [p for p in PAGES if commands(p)], ids=lambda page: page.name)
def test_commands_give_their_results(page, readers_folder, capsys):
    for words in commands(page):
        assert words[0] in COMMANDS and words[0] != "app", "it would never end: use a text block"
        assert main(words) == 0, words
        options = build_parser(words[0]).parse_args(words)
        CHECKS.get(words[0], check_report)(options, capsys.readouterr().out)


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "python")], ids=lambda p: p.name)
def test_python_prints_what_its_comments_say(page, readers_folder, capsys):
    names = {"__name__": "example"}
    for code in blocks(page, "python"):
        exec(code, names)
        promised, printed = re.findall(r"print\(.*  # (.*)", code), capsys.readouterr().out
        assert promised, f"no print in this example says what it prints:\n{code}"
        assert [words for words in promised if words not in printed] == [], printed


@pytest.mark.parametrize("command", COMMANDS)
def test_every_flag_is_in_the_docs(command, capsys):
    with pytest.raises(SystemExit):
        main([command, "--help"])
    flags = set(re.findall(r"(?<= )--[a-z][a-z-]+(?=[ \n])", capsys.readouterr().out))
    pages = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    assert flags - set(re.findall(r"--[a-z][a-z-]+", pages)) == set()


def test_the_sieve_reference_is_the_registrys_and_the_example_file_runs():
    page = ROOT / "docs/sieve-files.md"
    advice = "replace the page's tables with what `corefcore sieves --reference` prints"
    assert page.read_text(encoding="utf-8").endswith(reference()), advice
    (example,) = blocks(page, "toml")
    names = [s.name for s in Resolver(sieves=SieveSet.from_toml(example)).sieves.active("forum")]
    assert names[-3:] == ["similar", "family", "learned"]


@pytest.mark.parametrize("page", [*PAGES, *OTHER_PAGES], ids=lambda p: str(p.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    for target in re.findall(r"\]\((?!https?:)([^)]+)\)", page.read_text(encoding="utf-8")):
        name, _, anchor = target.partition("#")
        path = page.parent / name if name else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
