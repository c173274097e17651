"""Sends joblib's tasks to a Dask cluster. Dask is an extra."""

import logging
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager
from typing import Any

from joblib import parallel_config

from corefcore.support.errors import CorefcoreError

_SECONDS_FOR_A_WORKER = 600  # a batch system may have to start one first


@contextmanager
def on_cluster(address: str) -> Iterator[None]:
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise CorefcoreError(
            "--cluster needs Dask: pip install 'corefcore[dask]', "
            "or in a checkout, make install EXTRAS=dask"
        ) from None
    logging.getLogger("distributed").setLevel(logging.CRITICAL)  # it logs what it also raises
    try:
        client = Client(address, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        raise CorefcoreError(f"{address}: no Dask scheduler answers there ({error})") from None
    try:
        with client, parallel_config(_backend(client), n_jobs=-1):
            yield
    except TimeoutError:
        raise CorefcoreError(f"{address}: the cluster has no workers") from None
    except KilledWorker:
        raise CorefcoreError(
            f"{address}: workers keep dying, perhaps for lack of memory; see their logs"
        ) from None
    except CancelledError:
        raise CorefcoreError(f"{address}: the connection to the scheduler was lost") from None
    except ImportError as error:
        raise CorefcoreError(f"{address}: a worker lacks a package ({error})") from None


def _backend(client: Any) -> Any:
    from joblib._dask import DaskDistributedBackend

    class Backend(DaskDistributedBackend):  # type: ignore[misc]
        def effective_n_jobs(self, n_jobs: int) -> int:
            """With only one, joblib would do the work in this process."""
            return max(2, int(super().effective_n_jobs(n_jobs)))

        def submit(self, func: Any, callback: Callable[[object], None]) -> Any:
            """joblib would wait for ever for a task that the cluster has given up."""

            def pass_on_failure(done: Future[Any]) -> None:
                if error := done.exception():
                    callback(error)

            future = super().submit(func, callback)
            future.add_done_callback(pass_on_failure)
            return future

    return Backend(client=client, wait_for_workers_timeout=_SECONDS_FOR_A_WORKER)
