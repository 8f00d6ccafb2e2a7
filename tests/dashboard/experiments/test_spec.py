import tomllib
from pathlib import Path

import pytest
from pydantic import ValidationError

from xcs_dashboard.schemas.experiment_spec import ExperimentSpec
from xcs_engine.errors import describe

BASE = {"environment": {"kind": "multiplexer", "bits": 6}, "params": {"mu": 0.02}}


def resolve(**fields):
    return ExperimentSpec.model_validate({"base": BASE} | fields).resolve()


def test_each_variant_is_run_at_each_point_of_the_grid():
    specs = resolve(
        variants=[{"name": "RW", "params": {"selection": "roulette"}}, {"name": "Usual"}],
        grid={"params.beta": [0.1, 0.2], "environment.bits": [11]},
    )
    assert list(specs) == [
        f"{name}, β={beta}, bits=11" for name in ("RW", "Usual") for beta in (0.1, 0.2)
    ]
    spec = specs["RW, β=0.1, bits=11"]
    assert (spec.params.selection, spec.params.beta, spec.params.mu) == ("roulette", 0.1, 0.02)


def test_defaults_follow_each_variants_own_environment():
    small, large = resolve(grid={"environment.bits": [6, 20]}).values()
    assert small.params.population_size < large.params.population_size


def test_a_variant_may_change_the_kind_of_environment():
    specs = resolve(variants=[{}, {"environment": {"kind": "woods"}}])
    assert specs["Variant 2"].environment.map == "woods2"


def test_a_grid_of_whole_environments_takes_their_titles():
    grid = {"environment.noise_sd": [5], "environment": [{"bits": 11}, {"kind": "carry"}]}
    specs = resolve(grid=grid)
    assert next(iter(specs)).startswith("σ=5, 11-multiplexer")
    assert [spec.environment.noise_sd for spec in specs.values()] == [5, 5]


def test_runs_go_seed_by_seed_with_the_same_seeds_for_every_variant():
    spec = ExperimentSpec(base=BASE, variants=[{"name": "a"}, {"name": "b"}], seeds=2, first_seed=7)
    runs = [(name, run.seed) for name, run in spec.runs()]
    assert runs == [("a", 7), ("b", 7), ("a", 8), ("b", 8)]


def test_a_toml_grid_needs_no_quotes():
    assert list(resolve(**tomllib.loads("grid.params.beta = [0.1]"))) == ["β=0.1"]


@pytest.mark.parametrize(
    ("fields", "field", "words"),
    [
        ({"grid": {"params.beta": [0.1, 0]}}, "grid.params.beta", "above 0"),
        ({"grid": {"params.bta": [0.1]}}, "grid.params.bta", "Did you mean 'beta'"),
        ({"grid": {"beta": [0.1]}}, "grid.beta", "params.beta"),
        ({"grid": {"params.beta": []}}, "grid.params.beta", "at least one"),
        ({"grid": {"params.beta": [0.1, 0.1]}}, "grid", "2 are 'β=0.1'"),
        (
            {"grid": {"environment.bits": [6], "environment.kind": ["woods"]}},
            "grid.environment.bits",
            "Unknown key",
        ),
        ({"grid": {"seed": [1, 2]}}, "grid.seed", "first_seed"),
        ({"variants": [{}, {"environment": {"bits": 12}}]}, "variants.1.environment.bits", "6, 11"),
        ({"variants": [{"name": "a"}, {"name": "a"}]}, "variants", "2 are 'a'"),
        ({"base": BASE | {"problems": 0}}, "base.problems", "at least 1"),
        ({"base": BASE | {"seed": 3}}, "base.seed", "first_seed"),
        ({"base": {}}, "base.environment", "required"),
        ({"seeds": 0}, "seeds", "at least 1"),
        ({"seed": 3}, "seed", "Did you mean 'seeds'"),
        ({"seeds": 5001, "grid": {"params.mu": [0, 0.1]}}, "seeds", "10,002 runs"),
        ({"grid": {f"params.p{n}": [1] * 10 for n in range(5000)}}, "grid", "about 10^5001 runs"),
    ],
)
def test_a_refusal_names_the_place_where_the_fault_was_written(fields, field, words):
    with pytest.raises(ValidationError) as refusal:
        resolve(**fields)
    assert words in dict(describe(refusal.value))[field]


def test_the_example_in_the_docs_gives_the_variants_that_it_promises():
    page = (Path(__file__).parents[3] / "docs" / "experiments.md").read_text("utf-8")
    example = page.partition("```toml")[2].partition("```")[0]
    first, _, _, last = ExperimentSpec.model_validate(tomllib.loads(example)).resolve()
    assert f"from `{first}` to `{last}`" in page
