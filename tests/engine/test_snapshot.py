import struct
import zlib
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.engine.making import assert_sound, quick
from xcs_engine import Run, StateError
from xcs_engine.state.snapshot import FORMAT_VERSION, Snapshot


@pytest.fixture(scope="module")
def stored():
    spec = {"environment": {"kind": "multiplexer", "bits": 6}, "params": {"population_size": 60}}
    run = Run(spec | {"seed": 1})
    run.advance(150)
    return run.to_bytes()


def test_other_files_and_damage_are_told_apart(stored):
    flipped = stored[:-5] + bytes([stored[-5] ^ 1]) + stored[-4:]
    newer = stored[:8] + struct.pack("<I", FORMAT_VERSION + 1) + stored[12:]
    cases = [
        (b"", "not a saved"),
        (b"\x80\x04a pickle, for one", "not a saved"),
        (stored[:-1], "checksum"),
        (flipped, "checksum"),
        (newer, "Upgrade"),
    ]
    for content, message in cases:
        with pytest.raises(StateError, match=message):
            Run.from_bytes(content)


@pytest.mark.parametrize(
    ("column", "value", "message"),
    [
        ("action", 2, "Rule 2: action"),
        ("numerosity", 0, "Rule 2: numerosity"),
        ("numerosity", 61, "numerosities sum"),
        ("fitness", np.nan, "Rule 2: fitness"),
        ("set_size", 0, "Rule 2: set_size"),
        ("prediction", np.inf, "Rule 2: prediction"),
        ("conditions", 64, "Rule 2: the condition is malformed"),
        ("id", 10**9, "rule ids"),
        ("time_stamp", 10**9, "time stamps"),
    ],
)
def test_impossible_rules_are_refused(stored, column, value, message):
    snapshot = Snapshot.from_bytes(stored)
    values = getattr(snapshot.population, column).copy()
    values[1] = value
    forged = replace(snapshot, population=snapshot.population.replace(**{column: values}))
    with pytest.raises(StateError, match=message):
        Run.from_bytes(forged.to_bytes())


def test_duplicates_and_stray_slots_are_refused(stored):
    snapshot = Snapshot.from_bytes(stored)
    forgeries = {
        "same condition and action": {"population": snapshot.population.take([0, 0])},
        "free slots": {"free_slots": np.array([5000], np.uint32)},
        "generator": {"generator": np.zeros(3, np.uint64)},
        "metric windows": {"totals": np.zeros((5000, 2))},
    }
    for message, changes in forgeries.items():
        with pytest.raises(StateError, match=message):
            Run.from_bytes(replace(snapshot, **changes).to_bytes())


@settings(quick, max_examples=400)
@given(st.randoms(use_true_random=True))
def test_any_forged_bytes_are_refused_or_run_soundly(stored, random):
    body = bytearray(stored[16:])
    for _ in range(random.randint(1, 2)):
        body[random.randrange(len(body))] = random.choice(b"\x00\xff\x7f019-")
    try:
        run = Run.from_bytes(stored[:12] + struct.pack("<I", zlib.crc32(body)) + body)
    except StateError:
        return
    run.advance(50)
    assert_sound(run)
