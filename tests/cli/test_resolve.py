"""`resolve` on many documents: in workers, on a cluster, stopped and resumed."""

import os
import signal
import subprocess
import sys
import tracemalloc
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import psutil
import pytest

from corefcore import Annotation, Mention, Span, read
from corefcore.cli import main, resolve
from corefcore.cli.journal import Journal
from corefcore.pipeline.resolver import Resolver
from corefcore.pipeline.sieves.conditions import CONDITIONS, register_condition

COUNT = 8
SIEVES = """
name = "own"
version = 2
sieve = [{name = "own", conditions = ["same_subtype", "own_rule"]}]
"""
# A user's script, whose condition tells which worker has the last document, and then waits.
STALLING = f"""
import os, signal, sys, threading
import corefcore, corefcore.cli

signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job inherits "ignore"

@corefcore.register_condition
def own_rule(pair):
    if "{COUNT - 1}" in pair.first.parse.text:
        print(os.getpid(), flush=True)
        threading.Event().wait()
    return True

sys.exit(corefcore.cli.main(sys.argv[1:]))
"""
posix = pytest.mark.skipif(os.name != "posix", reason="needs signals")


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COREFCORE_HOME", str(tmp_path / "home"))
    Path("in").mkdir()
    for number in range(COUNT):
        text = f"Police arrested {number} men on Monday. The arrest surprised the crew."
        Path(f"in/{number}.txt").write_text(text)
    Path("own.toml").write_text(SIEVES)
    yield
    CONDITIONS.pop("own_rule", None)


@pytest.fixture
def worked_on(monkeypatch):
    """The ids of the documents that this process resolves."""
    ids, prepare = [], Resolver.prepare
    monkeypatch.setattr(Resolver, "prepare", lambda r, d, *a: ids.append(d.id) or prepare(r, d, *a))
    return ids


def run(flags=""):
    return main(f"resolve in -o out.json --decisions out.csv {flags}".split())


def output():
    return Path("out.json").read_bytes(), Path("out.csv").read_bytes()


def register(verdict=lambda: True):
    @register_condition
    def own_rule(pair):
        return verdict()


def stop_after(count, monkeypatch):
    def interrupting(results, *_):
        yield from (next(results) for _ in range(count))
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(resolve, "with_progress", interrupting)
        assert run() == 130


def test_workers_give_the_same_files_with_a_registered_condition(worked_on):
    register()
    assert run("--sieves own.toml --jobs 2") == 0
    assert not worked_on
    shared_out = output()
    assert run("--sieves own.toml") == 0
    assert output() == shared_out
    assert shared_out[1].count(b"own rule") == COUNT


def test_a_condition_that_cannot_be_sent_is_named(capsys):
    with Path("log").open("w") as log:
        register(lambda: log.write("."))
        assert run("--sieves own.toml --jobs 2") == 1
    assert "a registered condition uses something that cannot be sent" in capsys.readouterr().err


def test_workers_do_the_encoding_for_evaluate(monkeypatch, capsys):
    assert run() == 0
    monkeypatch.setattr(
        "corefcore.providers.encoder.network.Network._encode", lambda *_: pytest.fail("encoded")
    )
    assert main(["evaluate", "out.json", "--jobs", "2"]) == 0
    assert "100.0" in capsys.readouterr().out


@posix
@pytest.mark.parametrize(
    ("victim", "signal_name", "status", "message"),
    [
        ("worker", "SIGKILL", 1, "a worker process died"),
        ("group", "SIGINT", 130, ""),
        ("parent", "SIGKILL", -9, ""),
    ],
)
def test_a_stopped_run_leaves_no_traceback_and_no_process(victim, signal_name, status, message):
    flags = ["resolve", "in", "-o", "out.json", "--sieves", "own.toml", "--jobs", "2"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with psutil.Popen([sys.executable, "-c", STALLING, *flags], process_group=0, **pipes) as parent:
        worker = int(parent.stdout.readline())
        family = parent.children(recursive=True)
        target = {"worker": worker, "group": -parent.pid, "parent": parent.pid}[victim]
        os.kill(target, getattr(signal, signal_name))
        _, errors = parent.communicate(timeout=60)  # until none of them holds the pipes open
    assert worker in [process.pid for process in family]
    assert (parent.returncode, "Traceback" in errors, message in errors) == (status, False, True)
    assert not Path("out.json").exists()


@posix
def test_a_killed_run_goes_on_and_gives_the_same_files(worked_on):
    flags = ["resolve", "in", "-o", "elsewhere.tbf", "--sieves", "own.toml"]
    with subprocess.Popen(
        [sys.executable, "-c", STALLING, *flags], stdout=subprocess.PIPE
    ) as first:
        first.stdout.readline()
        first.kill()
    register()
    assert run("--sieves own.toml --resume") == 0
    assert worked_on == [str(COUNT - 1)]
    resumed = output()
    assert run("--sieves own.toml") == 0
    assert output() == resumed
    assert not list(Path("home/cache/unfinished").iterdir())


def test_resuming_redoes_what_has_changed(worked_on, monkeypatch, capsys):
    stop_after(5, monkeypatch)
    assert "stopped with 5 of 8 documents finished; --resume" in capsys.readouterr().err
    Path("in/1.txt").write_text("The ship sank.")
    assert run("--resume") == 0
    assert worked_on[5:] == ["1", "5", "6", "7"]
    assert read("out.json")[1].text == "The ship sank."


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("", "starting again"),
        ("--resume --typed-only", "0 of 8"),
        ("--resume --sieves paper", "0 of"),
    ],
)
def test_nothing_is_kept_unasked_or_from_other_settings(
    flags, message, worked_on, monkeypatch, capsys
):
    stop_after(2, monkeypatch)
    assert run(flags) == 0
    assert len(worked_on) == 2 + COUNT
    assert message in capsys.readouterr().err


def test_a_damaged_journal_only_costs_time(monkeypatch):
    stop_after(2, monkeypatch)
    (journal,) = Path("home/cache/unfinished").iterdir()
    journal.write_bytes(journal.read_bytes()[:5000])
    assert run("--resume") == 0
    assert len(read("out.json")) == COUNT


def test_a_second_run_leaves_the_journal_of_the_first_alone():
    with closing(Journal([Path("in")])) as first:
        first[b"key"] = "result"
        assert run() == 0
    with closing(Journal([Path("in")])) as again:
        assert again[b"key"] == "result"


def test_a_run_killed_between_two_files_may_replace_both(monkeypatch):
    def write_one(files):
        path, content = next(iter(files.items()))
        path.write_bytes(bytes(content))
        raise KeyboardInterrupt

    command = ["resolve", "in", "-o", "out", "--resume"]
    assert main(command) == 0
    with monkeypatch.context() as patch:
        patch.setattr("corefcore.cli.outputs.write_all", write_one)
        assert main([*command, "--typed-only"]) == 130
    assert main([*command, "--typed-only"]) == 0


@pytest.mark.parametrize("target", ["a.json", "a.zip --to brat", "a.tbf --decisions a.csv"])
def test_documents_do_not_stay_in_memory(target, monkeypatch):
    text = "attack" * 20_000
    found = Annotation((Mention("E1", Span.of(0, len(text))),))
    for number in range(200):
        Path(f"in/{number}.txt").write_text(text)

    def outcome(resolver, task, **_):
        return task[0], resolve.Outcome(replace(task[1], annotation=found), [], [])

    resolver = Resolver()
    monkeypatch.setattr(resolve, "resolver_from", lambda *_, **__: resolver)
    monkeypatch.setattr(resolve, "_resolve", outcome)
    tracemalloc.start()
    try:
        assert main(f"resolve in -o {target}".split()) == 0
        assert tracemalloc.get_traced_memory()[1] < 200 * len(text) / 3
    finally:
        tracemalloc.stop()


def test_the_same_run_on_a_dask_cluster(worked_on, capsys):
    distributed = pytest.importorskip("distributed")
    register()
    assert run("--sieves own.toml") == 0
    alone = output()
    Path("out.json").unlink()
    worked_on.clear()
    local = {"host": "127.0.0.1", "scheduler_port": 0, "dashboard_address": "127.0.0.1:0"}
    local |= {"scheduler_kwargs": {"allowed_failures": 0}, "silence_logs": 100}
    with distributed.LocalCluster(n_workers=1, threads_per_worker=1, **local) as cluster:
        flags = f"--sieves own.toml --cluster {cluster.scheduler_address}"
        assert run(flags) == 0
        assert (output(), worked_on) == (alone, [])
        register(lambda: os._exit(1))
        assert run(flags) == 1
    assert "workers keep dying" in capsys.readouterr().err


def test_a_missing_extra_is_named(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert run("--cluster unused") == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert "--cluster needs Dask" in line
