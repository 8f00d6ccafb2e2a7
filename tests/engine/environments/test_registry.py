"""A user's task keeps its own identity, and a run of one that is gone can still be read."""

import pickle
from typing import Literal

import pytest
from pydantic import ValidationError

from xcs_engine import Run, RunSpec, analysis
from xcs_engine.environments.boolean.multiplexer import Multiplexer
from xcs_engine.environments.registry import KINDS
from xcs_engine.plugins import PluginError


class Contrary(Multiplexer):
    def answers(self, bits):
        return 1 - super().answers(bits)


@pytest.fixture(scope="module")
def contrary():
    run = Run({"environment": Contrary(bits=6), "seed": 1})
    run.finish()
    return run


@pytest.mark.parametrize(
    "copied",
    [
        lambda run: Run.from_bytes(run.to_bytes()),
        lambda run: pickle.loads(pickle.dumps(run)),
        lambda run: run.fork({"environment": {"noise_sd": 1}}),
        lambda run: Run.from_population(*analysis.read_population(analysis.export_population(run))),
    ],
)
def test_a_subclass_never_comes_back_as_its_parent(contrary, copied):
    copy = copied(contrary)
    assert type(copy.spec.environment) is Contrary
    assert copy.evaluate().performance == 1


def test_a_run_whose_task_is_gone_opens_and_says_why_it_cannot_go_on(contrary, monkeypatch):
    stored = contrary.to_bytes()
    monkeypatch.delitem(KINDS, contrary.spec.environment.kind)
    run = Run.from_bytes(stored)
    assert run.rules() == contrary.rules()
    assert analysis.explain(run, run.rules()[0]["id"]).sentence.startswith("If the address")
    assert run.to_bytes() == stored
    with pytest.raises(PluginError, match=r"Contrary.* is not loaded"):
        run.advance(1)
    with pytest.raises(ValidationError, match="Unknown or missing kind"):
        RunSpec.model_validate(run.spec.model_dump(exclude={"plugins"}))


def test_a_kind_cannot_be_taken_twice():
    with pytest.raises(ValueError, match="'multiplexer' is already taken"):

        class Impostor(Multiplexer):
            kind: Literal["multiplexer"] = "multiplexer"

    assert KINDS["multiplexer"] is Multiplexer


def test_the_schema_lists_a_task_that_was_defined_after_the_spec():
    mapping = RunSpec.model_json_schema()["properties"]["environment"]["discriminator"]["mapping"]
    assert mapping[Contrary().kind].endswith("/Contrary")


@pytest.mark.usefixtures("forgetting_plugins")
def test_a_users_settings_may_be_named_as_those_of_the_woods_are():
    class Board(Multiplexer):
        map: str = "plain"
        rows: int = 3

    task = RunSpec(environment=Board(map="hilly")).changed({"environment": {"rows": 4}}).environment
    assert (task.map, task.rows) == ("hilly", 4)
