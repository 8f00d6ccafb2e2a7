"""Which variants share a task, and which are one method."""

from tests.orchard import orchard
from xcs_dashboard.experiments.comparison import Variant
from xcs_dashboard.experiments.design import design_of
from xcs_dashboard.schemas.experiment_spec import ExperimentSpec
from xcs_engine.tables.preparing import prepare_table
from xcs_engine.tables.sheets.options import TableOptions

MUX = {"environment": {"kind": "multiplexer"}}


def design(base=MUX, **spec):
    resolved = ExperimentSpec(base=base, **spec).resolve().items()
    return design_of([Variant(name, run, run.environment.describe(), []) for name, run in resolved])


def named(name, bits, **params):
    return {"name": name, "environment": {"bits": bits}, "params": params}


def test_a_method_is_the_same_although_its_defaults_follow_the_task():
    presets = ["recommended", "butz_wilson_2001"]
    found = design(
        grid={"environment.bits": [6, 11], "preset": presets, "environment.noise_sd": [0, 100]}
    )
    assert len(found.tasks) == 4
    for task in found.tasks.values():
        assert [found.method_of[variant.name] for variant in task] == presets


def test_names_that_do_not_match_are_matched_by_their_settings():
    variants = [
        named(f"{selection[0]}{bits}", bits, selection=selection)
        for bits, order in ((6, 1), (11, -1))
        for selection in ["roulette", "tournament"][::order]
    ]
    methods = design(variants=variants).method_of
    assert methods["r6"] == methods["r11"] != methods["t6"] == methods["t11"]


def test_a_variant_with_no_counterpart_is_a_method_of_its_own():
    variants = [named(f"{name}, {bits} bits", bits) for name in "AB" for bits in (6, 11)]
    found = design(variants=[*variants, named("C, 6 bits", 6), named("A, 20 bits", 20)])
    assert found.methods == ["A", "B", "C, 6 bits", "A, 20 bits"]


def test_tasks_of_one_title_are_told_apart():
    found = design({"environment": {"kind": "woods"}}, grid={"environment.max_steps": [20, 50]})
    assert [title.rpartition(": ")[2] for title in found.tasks] == ["20", "50"]
    maps = [["OOOOOOOO", "O.....FO", "OOOOOOOO"], ["OOOOOOOO", "OF.....O", "OOOOOOOO"]]
    found = design({"environment": {"kind": "woods"}}, grid={"environment.rows": maps})
    assert list(found.tasks) == ["Own map #1", "Own map #2"]


def test_memory_is_a_method_and_no_other_task():
    grid = {"environment.memory": ["none", "views"], "environment.map": ["woods101", "maze7"]}
    found = design({"environment": {"kind": "woods"}}, grid=grid)
    assert ([len(task) for task in found.tasks.values()], len(found.methods)) == ([2, 2], 2)


def test_so_are_a_tables_class_weights():
    def weighed(name):
        options = TableOptions(class_column="use", class_weight=name)
        table = prepare_table(orchard().to_csv(index=False).encode(), options)
        return {"name": name, "environment": table.environment.model_dump(mode="json")}

    assert len(design({}, variants=[weighed("none"), weighed("balanced")]).tasks) == 1
