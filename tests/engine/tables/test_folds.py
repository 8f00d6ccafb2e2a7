"""Cross-validation holds each row out once, and fits the scales to the rest."""

import numpy as np
import pytest

from xcs_engine.tables import TableOptions
from xcs_engine.tables.preparing import prepare_table
from xcs_engine.tables.splitting import split_rows

LABELS = np.repeat([0, 1, 2, 3, -1], [52, 11, 2, 1, 4])


def options(**given):
    return TableOptions(class_column="y", **given)


def test_folds_share_each_class_evenly_and_leave_some_of_it_to_learn():
    parts = [split_rows(LABELS, options(folds=5, fold=fold)) for fold in range(1, 6)]

    assert sorted(np.concatenate([held for _, held in parts])) == list(range(65))
    counts = np.array([np.bincount(LABELS[held], minlength=4) for _, held in parts])
    assert np.ptp(counts, axis=0).max() == 1
    assert set(counts.sum(axis=1)) == {13}
    for training, held in parts:
        assert sorted([*training, *held]) == list(range(66))
        assert set(LABELS[training]) == {0, 1, 2, 3}
    assert set(split_rows(LABELS, options(folds=5, split_seed=1))[1]) != set(parts[0][1])


def test_a_folds_scales_come_from_the_other_folds():
    content = "x,y\n" + "".join(f"{row},{row % 2}\n" for row in range(30))
    given = options(folds=3, fold=2)
    table = prepare_table(content.encode(), given).environment
    training, _ = split_rows(np.arange(30) % 2, given)
    assert (table.training_rows, table.held_out_rows) == (20, 10)
    assert table.columns[0].quantiles == tuple(training)


@pytest.mark.parametrize(
    ("given", "message"),
    [({"fold": 2}, "needs folds"), ({"folds": 3, "fold": 4}, "at most 3"), ({"folds": 99}, "few")],
)
def test_a_fold_that_cannot_be_made_is_refused(given, message):
    with pytest.raises(ValueError, match=message):
        split_rows(LABELS, options(**given))
