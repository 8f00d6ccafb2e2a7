from importlib.resources import files

import pytest

from xcs_dashboard.reproduction.catalog import figures
from xcs_dashboard.reproduction.running import distinct_runs

every_figure = pytest.mark.parametrize("figure", figures().values(), ids=figures())


def test_every_data_file_is_in_the_gallery():
    stems = {
        file.name.removesuffix(".toml")
        for file in files("xcs_dashboard.reproduction.data").iterdir()
    }
    assert stems == {*figures(), "gallery"}
    assert {f"wilson-{n}" for n in range(3, 9)} | {f"kharbat-{n}" for n in range(1, 11)} < stems


@every_figure
def test_checks_name_real_variants_and_can_fail(figure):
    variants = figure.experiment.resolve()
    for claim in figure.claims:
        assert claim.probe is None or (claim.cause and figure.probe(claim).resolve())
        for check in claim.checks:
            assert {*check.variants, check.over} - {None} <= variants.keys()
            assert (check.at_least, check.at_most) != (None, None)


@every_figure
def test_no_figure_moves_with_the_recommended_settings_or_picks_its_seeds(figure):
    assert all(spec.preset != "recommended" for spec in figure.experiment.resolve().values())
    assert (figure.experiment.first_seed, figure.experiment.seeds) == (1, 10)


def test_runs_that_figures_share_are_done_once():
    chosen = [figures()[name] for name in ("wilson-6", "wilson-gp", "wilson-scaling")]
    runs = distinct_runs(chosen, seeds=2)
    assert sorted((spec.environment.bits, spec.seed) for _, spec in runs) == [
        (bits, seed) for bits in (6, 11, 20) for seed in (1, 2)
    ]
