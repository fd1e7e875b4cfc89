"""Spread tasks over this machine's cores or a Dask cluster, and get the results in order."""

import logging
import os
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import CancelledError, Executor, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from importlib.metadata import PackageNotFoundError, version
from itertools import islice
from operator import call
from typing import Any

from ..errors import N_, Refusal, brief, missing_extra

TASKS_AHEAD = 4  # for each worker, so that one slow task leaves nobody idle
CLUSTER_SECONDS = 10  # to reach the scheduler, and then for it to have a worker


@dataclass(frozen=True)
class Workers:
    executor: Executor
    count: int  # tasks that can run at once
    everywhere: Callable[[Callable[[], None]], object]  # calls a function in each worker process

    def map[T, R](self, function: Callable[[T], R], tasks: Iterable[T]) -> Generator[R]:
        """Each task's result, in order. At most TASKS_AHEAD for each worker are out at a time.

        So `tasks` may be endless, and may make each task from the results so far. Local workers
        are threads: do the work in compiled code. A cluster needs `function` to be importable,
        and runs a task again if its worker dies.
        """
        waiting = iter(tasks)
        out: deque[Future[R]] = deque()
        try:
            while True:
                for task in islice(waiting, TASKS_AHEAD * self.count - len(out)):
                    out.append(self.executor.submit(function, task))
                if not out:
                    return
                while not out[0].done():
                    wait([out[0]], timeout=0.2)  # on Windows, Ctrl-C cannot end an endless wait
                yield out.popleft().result()
        finally:
            for future in out:
                future.cancel()


@contextmanager
def workers(jobs: int | None = None, dask: str | None = None) -> Generator[Workers]:
    """`jobs` threads, by default one a core; or all of the Dask cluster at the address `dask`."""
    if dask is not None:
        with _cluster(dask) as cluster:
            yield cluster
        return
    count = jobs or os.process_cpu_count() or 1
    with ThreadPoolExecutor(count, thread_name_prefix="worker") as threads:
        yield Workers(threads, count, call)


@contextmanager
def _cluster(address: str) -> Generator[Workers]:
    try:
        from distributed import Client, KilledWorker
        from distributed.client import ClosedClientError
    except ImportError:
        raise missing_extra("--dask", "dask") from None
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL)  # the refusals say enough
    try:
        client = Client(address, timeout=CLUSTER_SECONDS, set_as_default=False)
    except OSError, ValueError:
        message = N_("no Dask scheduler answers at {address}")
        raise Refusal("no_scheduler", message, address=brief(address)) from None
    with client:
        try:
            client.wait_for_workers(1, timeout=CLUSTER_SECONDS)
        except TimeoutError:
            raise Refusal("no_workers", N_("the Dask cluster has no workers")) from None
        _check_versions(client)

        def everywhere(function: Callable[[], None]) -> None:
            with suppress(OSError, ClosedClientError):  # it is for tidying up, also after a fault
                client.run(call, function, on_error="ignore")

        try:
            count = sum(client.nthreads().values())
            yield Workers(client.get_executor(pure=False), count, everywhere)
        except KilledWorker:
            message = N_("one task has killed several Dask workers; see their logs")
            raise Refusal("workers_killed", message) from None
        except CancelledError, ClosedClientError:
            raise Refusal("cluster_lost", N_("the Dask scheduler has gone away")) from None


def _check_versions(client: Any) -> None:
    """Another version might play other games, and nothing in the results would show it."""
    try:
        found = {client.run_on_scheduler(version, "skipbo")}
        found.update(client.run(version, "skipbo").values())
    except PackageNotFoundError:
        found = set()
    if found != {version("skipbo")}:
        message = N_("install skipbo {version} for the Dask scheduler and for every worker")
        raise Refusal("cluster_version", message, version=version("skipbo"))
