import asyncio
import os
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from snc_search.errors import SncSearchError
from snc_search.study.execution.processes import Process
from snc_search.study.execution.workers import Workers


def run_all(workers, *tasks):
    async def gather():
        return await asyncio.gather(*(workers.run(*task) for task in tasks), return_exceptions=True)

    with ThreadPoolExecutor(1) as thread:
        try:
            return thread.submit(asyncio.run, gather()).result()
        finally:
            workers.close()


def test_cheap_tasks_overtake_costly_ones():
    order = []

    def task(cost):
        time.sleep(0.05)  # or the first may end before the others have queued
        order.append(cost)

    run_all(Workers(ThreadPoolExecutor, 1), *((cost, task, cost) for cost in (2, 3, 1, 0)))
    assert order == [2, 0, 1, 3]


def test_a_task_that_kills_its_worker_fails_alone():
    crash, other = run_all(Workers(Process, 1), (0, os._exit, 1), (0, abs, -2))
    assert other == 2
    with pytest.raises(SncSearchError, match="worker died"):
        raise crash
