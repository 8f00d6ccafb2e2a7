"""The queue for costly reading, and the sharing of work, with work that the test holds back."""

import asyncio
import threading
from contextlib import asynccontextmanager

import anyio
import pytest

from xcs_dashboard import limits
from xcs_dashboard.errors import BusyError
from xcs_dashboard.service.turns import AT_ONCE, LARGE_BYTES, OF_ONE_KIND, Turns, reserve
from xcs_dashboard.sharing import Sharing


async def settle():
    for _ in range(20):
        await asyncio.sleep(0)


def admitted(jobs):
    """Which of these (kind, subject, size) begin while none of them ends."""

    async def crowd():
        turns, begun = Turns(), []

        async def work(kind, subject, size):
            async with turns.take(kind, subject):
                await reserve(size)
                begun.append((kind, subject, size))
                await anyio.sleep_forever()

        tasks = [asyncio.create_task(work(*job)) for job in jobs]
        await settle()
        for task in tasks:
            if task.done():
                task.result()
        return list(begun)

    return asyncio.run(crowd())


def test_a_crowd_that_asks_for_one_thing_takes_one_place():
    others = [("walk", "b", 0), ("table", "a", 0)]
    assert admitted([("walk", "a", 0)] * 50 + others) == [("walk", "a", 0), *others]


def test_one_kind_of_work_leaves_room_for_others_and_all_of_it_is_bounded():
    assert len(admitted([("walk", run, 0) for run in range(50)])) == OF_ONE_KIND
    assert len(admitted([(kind, "a", 0) for kind in range(50)])) == AT_ONCE


def test_large_work_goes_one_at_a_time_and_holds_up_no_small_work():
    large = [(kind, run, LARGE_BYTES + 1) for kind in range(10) for run in "ab"]
    assert admitted([*large, (0, "c", 0)]) == [large[0], (0, "c", 0)]


def test_a_line_that_is_full_refuses():
    with pytest.raises(BusyError):
        admitted([("walk", "a", 0)] * (limits.MAX_WAITING_READS + 1))


class Job:
    def __init__(self):
        self.sharing, self.go, self.log = Sharing(), asyncio.Event(), []

    @asynccontextmanager
    async def make(self):
        self.log.append("begun")
        try:
            await self.go.wait()
            yield object()
        finally:
            self.log.append("ended")

    async def ask(self, **options):
        async with self.sharing.share("key", self.make, **options) as result:
            return result


def test_equal_requests_share_one_result_even_if_the_first_leaves():
    async def scene():
        job = Job()
        first, *others = [asyncio.create_task(job.ask()) for _ in range(30)]
        await settle()
        first.cancel()
        await settle()
        job.go.set()
        assert len(set(await asyncio.gather(*others))) == 1
        assert job.log == ["begun", "ended"]

    asyncio.run(scene())


def test_work_that_is_out_of_date_is_not_joined():
    async def scene():
        job = Job()
        asked = [asyncio.create_task(job.ask(fits=lambda: False)) for _ in range(2)]
        await settle()
        job.go.set()
        assert len(set(await asyncio.gather(*asked))) == 2

    asyncio.run(scene())


def test_dropped_work_counts_until_its_thread_has_ended():
    begun, may_end = threading.Event(), threading.Event()

    @asynccontextmanager
    async def make():
        yield await anyio.to_thread.run_sync(lambda: (begun.set(), may_end.wait()))

    async def ask():
        async with Sharing().share("key", make):
            pass

    async def scene():
        asking = asyncio.create_task(ask())
        await asyncio.to_thread(begun.wait)
        asking.cancel()
        await settle()
        still_counts = not asking.done()
        may_end.set()
        await asyncio.wait([asking])
        assert still_counts

    asyncio.run(scene())
