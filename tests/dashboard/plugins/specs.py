"""Specs that need `idea.py`, and copies of that file."""

import shutil
from pathlib import Path

from tests.reference import MUX

BOTH = {
    "environment": {"kind": "equality", "half": 3},
    "params": {"selection": "fittest"},
    "problems": 2000,
    "seed": 1,
}
COIN = BOTH | {"environment": {"kind": "gymnasium", "id": "Coin-v0"}, "problems": 100}
CHATTY = MUX | {"params": {"accuracy": "chatty"}, "problems": 100}


def selecting(name):
    return MUX | {"params": {"selection": name}}


def flawed(flaw):
    return {"environment": {"kind": "equality", "flaw": flaw}}


def copy_idea(folder):
    for name in ("shares.py", "idea.py"):
        copy = shutil.copy(Path(__file__).with_name(name), folder)
    return Path(copy)
