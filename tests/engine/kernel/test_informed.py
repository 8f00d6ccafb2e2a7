"""Informed mutation: the evidence that it gathers, what it does with it, and its saved form."""

from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from tests.engine.making import assert_drawn_in_proportion, events_of, run_with
from xcs_engine import Run, RunSpec, StateError
from xcs_engine.encoding import pack_bits, unpack_bits, unpack_ternary
from xcs_engine.kernel.conditions import informed
from xcs_engine.kernel.ga import evidence
from xcs_engine.kernel.numba_support.compiler import entry_point
from xcs_engine.limits import MAX_TARGET
from xcs_engine.state.events import Happening
from xcs_engine.state.snapshot import Snapshot

gather = entry_point(evidence.gather_evidence)
mutate_once = entry_point(informed.mutate_once)

LENGTH = 39
PARITY = {"kind": "hidden_parity", "bits": 40, "relevant": 2}


def learner(condition="#" * LENGTH):
    return run_with([{"condition": condition}], mutation="informed")._learner


def informed_run(environment, **params):
    return Run({"environment": environment, "params": {"mutation": "informed"} | params, "seed": 1})


def test_appeal_is_how_far_a_bit_and_its_pairs_stand_out_from_chance():
    rng, xcs, steps = np.random.default_rng(0), learner(), 2 * evidence.STEPS_BETWEEN_WEIGHINGS
    excess = np.zeros(LENGTH)
    for action in range(2):
        bits = rng.integers(2, size=(steps, LENGTH))
        bits[:, 7] = 1
        payoffs = 5000.0 * action + 300 * (bits[:, 2] ^ bits[:, 35]) + 200 * bits[:, 20]
        for row, payoff in zip(bits, payoffs, strict=True):
            gather(xcs, pack_bits(row), action, payoff)
        so_far = np.arange(1, steps + 1)
        centred = 2 * (bits - bits.cumsum(axis=0) / so_far[:, None])
        surprises = payoffs - payoffs.cumsum() / so_far
        sums = (centred.T * surprises) @ centred
        np.fill_diagonal(sums, surprises @ centred)
        excess += (sums**2 / (surprises @ surprises) - 1).sum(axis=1)
    assert xcs.appeal == pytest.approx(np.maximum(excess / np.sqrt(4 * LENGTH), 1) ** 2, rel=1e-3)
    assert set(np.flatnonzero(xcs.appeal > 100)) == {2, 20, 35}
    assert xcs.appeal[7] == 1


def test_a_mutation_drops_or_flips_any_bit_or_adds_one_by_its_appeal():
    parent, situation = "1" + "#" * 36 + "0#", "110" * 13
    xcs = learner(parent)
    xcs.appeal[[0, 1, 38]] = 1000, 20, 45
    original, children = xcs.conditions[0].copy(), []
    for _ in range(6000):
        xcs.conditions[0] = original
        mutate_once(xcs, 0, pack_bits([int(bit) for bit in situation]))
        children.append(xcs.conditions[0].copy())

    def with_symbol(position, symbol):
        return parent[:position] + symbol + parent[position + 1 :]

    chances = {with_symbol(0, "#"): 0.15, with_symbol(37, "#"): 0.15}
    chances |= {with_symbol(0, "0"): 0.05, with_symbol(37, "1"): 0.05}
    for position in (*range(1, 37), 38):
        chances[with_symbol(position, situation[position])] = 0.6 * xcs.appeal[position] / 100
    seen = Counter(unpack_ternary(np.array(children), LENGTH))
    assert seen.keys() == chances.keys()
    assert_drawn_in_proportion([seen[child] for child in chances], list(chances.values()))


def test_a_rule_with_no_bit_to_drop_or_flip_is_left_as_it_is():
    xcs, unchanged = learner(), 0
    for _ in range(2000):
        xcs.conditions[0] = 0
        mutate_once(xcs, 0, pack_bits([1] * LENGTH))
        unchanged += not xcs.conditions[0].any()
    assert_drawn_in_proportion([unchanged, 2000 - unchanged], [0.4, 0.6])


def test_an_action_that_always_pays_alike_tells_nothing():
    xcs, rng = learner(), np.random.default_rng(0)
    for row in rng.integers(2, size=(evidence.STEPS_BETWEEN_WEIGHINGS, LENGTH)):
        gather(xcs, pack_bits(row), 0, 0.0)
        gather(xcs, pack_bits(row), 1, 1000.0 * row[4])
    assert np.isfinite(xcs.appeal).all()
    assert xcs.appeal.argmax() == 4


def test_appeal_is_the_same_however_vast_the_payoffs_are():
    plain, vast = learner(), learner()
    rows = np.random.default_rng(0).integers(2, size=(evidence.STEPS_BETWEEN_WEIGHINGS, LENGTH))
    for row in rows:
        gather(plain, pack_bits(row), 0, 1.0 * row[4])
        gather(vast, pack_bits(row), 0, MAX_TARGET * row[4])
    assert vast.appeal == pytest.approx(plain.appeal, rel=1e-3)


def test_a_runs_offspring_gain_the_bits_with_appeal():
    run = informed_run(PARITY, p_hash=1, theta_ga=0, mu=0.02)
    run._learner.appeal[7] = 1e12
    bred = np.concatenate([e.rules.conditions for e in events_of(run, 100, Happening.MUTATION)])
    care = unpack_bits(bred[..., 0], PARITY["bits"])
    # Only once a rule has had that bit can it gain another.
    assert care[care.sum(axis=1) == 1, 7].mean() > 0.5


def test_a_walks_target_is_evidence_about_the_input_that_led_to_it():
    run = informed_run({"kind": "woods", "map": "woods1"}, update_on_exploit=False)
    steps, credited = [], []
    for event in events_of(run, 5):
        if event.happening == Happening.PROBLEM:
            steps = []
        elif event.happening == Happening.ACTION:
            steps.append(unpack_bits(event.situation, 16))
        elif event.happening == Happening.AFTER_UPDATE:
            credited.append((event.rules.action[0], steps.pop(0)))
    for action, means in enumerate(run._learner.input_means):
        seen = [bits for taken, bits in credited if taken == action]
        assert means == pytest.approx(2 * np.mean(seen, axis=0) - 1, abs=1e-5)


def test_a_run_gathers_from_its_explore_steps_alone():
    run = informed_run(PARITY, update_on_exploit=True)
    run.advance(2000)
    xcs = run._learner
    assert xcs.payoff_tallies[:, evidence.STEPS].sum() == 2000
    assert set(np.flatnonzero(xcs.appeal > 100)) == {0, 1}


def test_the_evidence_is_saved_and_lasts_while_the_task_and_the_mutation_do():
    run = informed_run(PARITY)
    run.advance(700)
    reopened = Run.from_bytes(run.to_bytes())

    def steps_known(changes):
        return run.fork(changes)._learner.payoff_tallies[:, evidence.STEPS].sum()

    assert steps_known({"params": {"mu": 0.1}}) == 700
    assert steps_known({"environment": PARITY | {"relevant": 3}}) == 0
    assert steps_known({"params": {"mutation": "niche"}}) == 0
    run.advance(700)
    reopened.advance(700)
    assert reopened.to_bytes() == run.to_bytes()


@pytest.mark.parametrize(
    "damage",
    [
        {"appeal": np.ones(3)},
        {"appeal": np.zeros(40)},
        {"payoff_tallies": np.full((2, 3), -1.0)},
        {"pair_sums": np.full((2, 40, 40), np.nan, np.float32)},
        {"rules": np.zeros(1)},
    ],
    ids=lambda damage: next(iter(damage)),
)
def test_damaged_evidence_is_refused(damage):
    snapshot = Snapshot.from_bytes(informed_run(PARITY).to_bytes())
    with pytest.raises(StateError, match="damaged in its evidence"):
        Run.from_bytes(replace(snapshot, evidence=snapshot.evidence | damage).to_bytes())


def test_it_needs_bits_and_not_too_many():
    with pytest.raises(ValueError, match="needs bits"):
        informed_run({"kind": "checkerboard"})
    with pytest.raises(ValueError, match="at most 2,236 bits"):
        informed_run(PARITY | {"bits": 2237})
    assert RunSpec(environment={"kind": "multiplexer", "bits": 4108}).params.mutation == "niche"
