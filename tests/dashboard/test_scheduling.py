"""Whose turn it is and how fast, on a lab with no HTTP."""

import asyncio

import pytest

from tests.live import PATIENCE
from tests.reference import ENDLESS, MUX, as_lists
from xcs_dashboard import limits
from xcs_dashboard.errors import ConflictError, NotFoundError, TooLargeError
from xcs_dashboard.service.intake import describe_spec, new_record
from xcs_dashboard.service.lab import open_lab
from xcs_dashboard.service.scheduler import lanes, pace
from xcs_dashboard.service.scheduler.job import Job
from xcs_dashboard.store.runs import Selection
from xcs_engine import Run, RunSpec


def seeds(spec, count):
    return [("base", RunSpec(**spec | {"seed": seed})) for seed in range(count)]


def job(group=None, **fields):
    return Job(new_record(describe_spec(RunSpec(**MUX)), group_id=group, **fields))


def test_a_group_is_controlled_as_one_and_its_seeds_take_turns(tmp_path):
    async def check(lab):
        group = await lab.groups.create("endless", {"any": ["json"]}, seeds(ENDLESS, 5))
        while not all(run.problems_done for run in await lab.groups.runs(group.id)):
            await asyncio.sleep(0.02)
        assert await lab.groups.counts(group.id) == {"running": 5}
        await lab.groups.pause(group.id)
        assert await lab.groups.counts(group.id) == {"paused": 5}
        assert lab.job_cache.jobs == {}
        await lab.groups.resume(group.id)
        await lab.groups.stop(group.id)
        assert await lab.groups.counts(group.id) == {"stopped": 5}

        assert (await lab.page(Selection()))[0] == 0
        assert (await lab.page(Selection(group=group.id)))[0] == 5
        member = (await lab.groups.runs(group.id))[0].id
        with pytest.raises(ConflictError):
            await lab.delete(member)
        with pytest.raises(ConflictError):
            await lab.extend(member, 100)
        assert (await lab.groups.edit(group.id, name="new")).definition == {"any": ["json"]}
        await lab.groups.delete(group.id)
        with pytest.raises(NotFoundError):
            await lab.get(member)

        too_many = seeds(MUX, 1) * (limits.MAX_QUEUED_RUNS + 1)
        with pytest.raises(TooLargeError, match="would add 20,001"):
            await lab.groups.create("vast", {}, too_many)
        assert await lab.groups.all() == []

        members = seeds(MUX | {"problems": 200}, 100)
        group = await lab.groups.create("short", {}, members)
        for run in await lab.groups.runs(group.id):
            await lab.wait(run.id)
        ids = [run.id for run in await lab.groups.runs(group.id)]
        found = [as_lists(points) async for _, points in lab.metrics_of(ids, ["error"])]
        for (_, spec), points in zip(members, found, strict=True):
            expected = Run(spec)
            expected.advance(200)
            assert points == {
                "problems": [50, 100, 150, 200],
                "error": [*expected.metrics()["error"]],
            }

    async def main():
        async with open_lab(tmp_path, workers=1) as lab:
            await check(lab)

    asyncio.run(main())


def test_slow_paced_runs_hold_up_no_other_and_wait_in_the_store(tmp_path, monkeypatch):
    monkeypatch.setattr(lanes, "PACED_BYTES", 0)
    spec = RunSpec(**MUX)

    async def check():
        async with open_lab(tmp_path, workers=1) as lab, asyncio.timeout(PATIENCE):
            for _ in range(lanes.WINDOW_RUNS + 1):
                await lab.create(RunSpec(**ENDLESS), pace=0.01)
            paused = await lab.create(spec, paused=True)
            assert (await lab.step(paused.id)).problems_done == 1
            paced = await lab.wait((await lab.create(spec, pace=6000)).id)
            while any(
                job.state or not job.run.problems_done for job in lab.job_cache.jobs.values()
            ):
                await asyncio.sleep(0.02)
            return await lab.metrics(paced.id)

    expected = Run(spec)
    expected.advance(3000)
    assert as_lists(asyncio.run(check())) == as_lists(expected.metrics())


def test_only_a_window_of_a_long_queue_is_under_way():
    queue, jobs = lanes.Lanes(lambda _: False), [job("sweep") for _ in range(1000)]
    for waiting in jobs:
        queue.place(waiting)
    turns = [queue.give_turn(queue.candidates(capacity=2)) for _ in range(2 * lanes.WINDOW_RUNS)]
    assert turns == 2 * jobs[: lanes.WINDOW_RUNS]

    jobs[0].run.status = "finished"
    queue.place(jobs[0])
    assert queue.give_turn(queue.candidates(capacity=2)) is jobs[lanes.WINDOW_RUNS]


def test_a_watched_run_goes_first_and_other_work_shares_fairly():
    single, small = job(), job("small")
    watched = set()
    queue = lanes.Lanes(watched.__contains__)
    for waiting in (*(job("large") for _ in range(200)), small, single):
        queue.place(waiting)

    def turns():
        return [queue.give_turn(queue.candidates(capacity=1)) for _ in range(30)]

    shared = turns()
    assert shared.count(single) == shared.count(small) == 10
    watched.add(single.run.id)
    assert turns() == [single] * 30


@pytest.mark.parametrize("problems", [2000, 4000, 10**6])
def test_the_automatic_pace_starts_slowly_and_lasts_half_a_minute(problems):
    run = job(pace="auto").run
    run.problems = problems
    metronome, now, done_at = pace.Metronome(0), 0, {}
    assert pace.seconds_left(run, fastest_rate=1e9) == pytest.approx(30)
    while run.problems_done < problems:
        rate = pace.rate_of(run)
        now = max(now, metronome.due(rate))
        earned = metronome.earned(rate, now)
        metronome.spend(rate, earned)
        run.problems_done += earned
        done_at[round(now)] = run.problems_done
    assert now == pytest.approx(30, abs=1)
    assert done_at[8] < 0.03 * problems
