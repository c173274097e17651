import os
import shutil

import pytest

from corefcore.support.disk_cache import fingerprint, forget, kept


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("COREFCORE_HOME", str(tmp_path / "home"))


def test_a_result_is_kept_for_its_text_and_maker_alone():
    assert kept("text", "one", int, lambda: 1) == 1
    assert kept("text", "one", int, lambda: 2) == 1
    assert kept("text", "two", int, lambda: 3) == 3
    assert kept("other", "one", int, lambda: 4) == 4


@pytest.mark.parametrize("repeats", [1, 20_000])
def test_a_forgotten_text_leaves_no_word_on_disk(tmp_path, repeats):
    def on_disk():
        return b"".join(f.read_bytes() for f in tmp_path.rglob("*") if f.is_file())

    kept("secret", "maker", str, lambda: "zanzibar" * repeats)
    kept("other", "maker", str, lambda: "timbuktu")
    assert b"zanzibar" in on_disk()
    forget("secret")
    assert b"zanzibar" not in on_disk()
    assert b"timbuktu" in on_disk()
    assert os.name == "nt" or (tmp_path / "home/cache/results").stat().st_mode & 0o077 == 0


def test_a_fingerprint_follows_content_in_subfolders_and_not_dates(tmp_path):
    (tmp_path / "deep").mkdir()
    (file := tmp_path / "deep" / "weights").write_bytes(b"one")
    first = fingerprint(tmp_path)
    os.utime(file, (1, 1))
    assert fingerprint(tmp_path) == first
    file.write_bytes(b"two")
    assert fingerprint(tmp_path) != first


@pytest.mark.parametrize("start", [0, 1 / 3, 2 / 3, 0.95])
@pytest.mark.parametrize("filler", [b"", b"\xfe"])
def test_a_damaged_cache_is_rebuilt(tmp_path, start, filler):
    texts = [f"text {number}" for number in range(5)]

    def results(made):
        return [kept(text, "maker", str, lambda: made * 500) for text in texts]

    results("a")
    database = tmp_path / "home/cache/results/cache.db"
    whole = database.read_bytes()
    intact = int(len(whole) * start) // 4096 * 4096
    database.write_bytes(whole[:intact] + filler * (len(whole) - intact))
    for _ in range(2):
        assert set(results("a")) == {"a" * 500}
    assert set(results("b")) == {"a" * 500}


def test_the_cache_may_be_deleted_while_it_is_in_use(tmp_path):
    kept("text", "maker", int, lambda: 1)
    shutil.rmtree(tmp_path / "home")
    assert [kept("text", "maker", int, lambda n=n: n) for n in (2, 3)] == [2, 2]
