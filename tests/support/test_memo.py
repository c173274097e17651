from concurrent.futures import ThreadPoolExecutor

import pytest

from corefcore.support.memo import Memo


def test_many_threads_share_one_value():
    memo = Memo(2)
    with ThreadPoolExecutor(30) as pool:
        values = list(pool.map(lambda _: memo.get("key", lambda: list(range(200_000))), range(30)))
    assert len({id(value) for value in values}) == 1


def test_the_least_recently_used_goes_first():
    memo = Memo(2)
    for key in "abac":
        memo.get(key, object)
    assert [key in memo for key in "abc"] == [True, False, True]


def test_a_failure_is_not_kept():
    memo = Memo(2)
    with pytest.raises(ZeroDivisionError):
        memo.get("key", lambda: 1 / 0)
    assert memo.get("key", lambda: 1) == 1
