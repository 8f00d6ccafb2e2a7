from itertools import product

import numpy as np
import pytest

from xcs_engine.encoding import unpack_bits
from xcs_engine.environments.parsing import parse_environment


def addressed(bits, k):
    return int(bits[k + int(bits[:k], 2)])


def layered_multiplexer(bits, action):
    bit = addressed(bits, 2)
    return 200 * int(bits[:2], 2) + 100 * bit + 300 * (action == bit)


# Settings, the right answer, and the payoff where it is not 1000 or 0.
TASKS = [
    ({"kind": "multiplexer", "bits": 6}, lambda bits: addressed(bits, 2), None),
    (
        {"kind": "multiplexer", "bits": 6, "payoff": "layered"},
        lambda bits: addressed(bits, 2),
        layered_multiplexer,
    ),
    ({"kind": "count_ones", "bits": 6, "relevant": 4}, lambda bits: bits[:4].count("1") > 2, None),
    (
        {"kind": "count_ones", "bits": 6, "relevant": 5, "payoff": "layered"},
        lambda bits: bits[:5].count("1") > 2,
        lambda bits, action: 200 * bits[:5].count(str(action)),
    ),
    ({"kind": "hidden_parity", "bits": 5, "relevant": 3}, lambda b: b[:3].count("1") % 2, None),
    ({"kind": "carry", "operand_bits": 3}, lambda b: int(b[:3], 2) + int(b[3:], 2) > 7, None),
    ({"kind": "majority_on", "bits": 5}, lambda bits: bits.count("1") > 2, None),
]


def input_strings(deck, length):
    return ["".join(map(str, bits)) for bits in unpack_bits(deck.inputs, length)]


@pytest.mark.parametrize(("settings", "answer", "payoff"), TASKS)
def test_answers_and_payoffs(settings, answer, payoff):
    environment = parse_environment(settings)
    payoff = payoff or (lambda bits, action: 1000 * (action == answer(bits)))
    deck = environment.exam(None)
    inputs = input_strings(deck, environment.length)
    assert len(set(inputs)) == 2**environment.length
    assert deck.answers.tolist() == [answer(bits) for bits in inputs]
    assert deck.payoffs.tolist() == [[payoff(bits, 0), payoff(bits, 1)] for bits in inputs]
    assert np.ptp(deck.payoffs) == environment.info().payoff_range


@pytest.mark.parametrize("settings", [task[0] for task in TASKS[2:]])
def test_the_optimal_set_is_every_accurate_and_maximally_general_condition(settings):
    environment = parse_environment(settings)
    deck = environment.exam(None)
    payoffs = dict(zip(input_strings(deck, environment.length), deck.payoffs[:, 0], strict=True))

    def is_accurate(condition):
        inputs = product(*(symbol.replace("#", "01") for symbol in condition))
        return len({payoffs["".join(bits)] for bits in inputs}) == 1

    accurate = set(filter(is_accurate, map("".join, product("01#", repeat=environment.length))))
    widest = [
        condition
        for condition in accurate
        if not any(
            symbol != "#" and f"{condition[:place]}#{condition[place + 1 :]}" in accurate
            for place, symbol in enumerate(condition)
        )
    ]
    assert sorted(environment.optimal_conditions()) == sorted(widest)


@pytest.mark.parametrize(
    ("settings", "rules"),
    [
        ({"kind": "multiplexer", "bits": 20}, 64),
        ({"kind": "count_ones"}, 140),
        ({"kind": "count_ones", "payoff": "layered"}, 256),
        ({"kind": "hidden_parity"}, 64),
    ],
)
def test_published_sizes_of_the_optimal_set(settings, rules):
    assert 2 * len(set(parse_environment(settings).optimal_conditions())) == rules


def test_the_multiplexers_optimal_conditions():
    conditions = parse_environment({"kind": "multiplexer", "bits": 3}).optimal_conditions()
    assert conditions == ["00#", "01#", "1#0", "1#1"]


def test_long_inputs_are_fair_coins_and_noise_leaves_the_answers_alone():
    environment = parse_environment({"kind": "multiplexer", "bits": 135, "noise_sd": 300})
    deck = environment.dealer(None)(np.random.default_rng(1), 8000)
    assert deck.answers.tolist() == [addressed(bits, 7) for bits in input_strings(deck, 135)]
    assert unpack_bits(deck.inputs, 135).mean(axis=0) == pytest.approx(0.5, abs=0.03)
    right = deck.payoffs[np.arange(8000), deck.answers]
    assert (right.mean(), right.std()) == pytest.approx((1000, 300), abs=15)
