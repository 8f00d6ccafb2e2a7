"""XCS with computed predictions as a scikit-learn regressor."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import RegressorMixin
from sklearn.utils.validation import check_is_fitted

from xcs_engine.encoding import Words
from xcs_engine.estimator.base import TableEstimator, weigh
from xcs_engine.limits import MAX_TARGET
from xcs_engine.tables.learning.inputs import fit_input
from xcs_engine.tables.preparing import assemble_regression
from xcs_engine.tables.scores import predict_numbers
from xcs_engine.tables.sheets.columns import Reals
from xcs_engine.tables.sheets.limits import MAX_NAME_LENGTH
from xcs_engine.tables.sheets.options import TableOptions
from xcs_engine.tables.sheets.values import Numbers


class XCSRegressor(RegressorMixin, TableEstimator):  # type: ignore[misc]
    """Learn interval rules that each predict by a linear formula (XCSF).

    Columns need no scaling and may hold NaN. A data frame may also have text, categorical,
    Boolean, date and duration columns.

    A value beyond a column's training range counts as that range's end, and a prediction stays
    among the training targets. A row that no rule matches gets their mean.

    Parameters
    ----------
    problems : int, optional
        How many training rows to draw, with replacement.
    population_size, epsilon_0, nu, p_hash : optional
        As in `xcs_engine.Params`. `epsilon_0` is in the units of y.
    params : dict, optional
        Any other fields of `Params`.
    random_state : int, RandomState or None
        The same number and data give the same model.

    What is left as None takes a value that suits the table's size, and y's scale and noise.

    Attributes
    ----------
    feature_importances_ : ndarray
    run_ : Run
        The finished run, with its resolved `spec` and its `metrics()` on some training rows.
    """

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:  # noqa: N803
        """A row is learned from in proportion to its weight."""
        name = getattr(y, "name", None)
        rows, given = self._validate(X, y)
        targets = np.asarray(given, np.float64)
        if not (np.abs(targets) <= MAX_TARGET / 2).all():
            raise ValueError(f"y should hold numbers within ±{MAX_TARGET / 2:g}, and no NaN")
        weighed = weigh(len(targets), sample_weight)
        fitted, picks, weights = self._scale(rows, targets, *weighed, fit_input)
        name = name[:MAX_NAME_LENGTH] if isinstance(name, str) else "y"
        source = TableOptions(file="X", class_column=name, test_share=0)
        self._learn(
            assemble_regression(
                fitted,
                Numbers(targets[picks]),
                [],
                weights,
                source=source,
                training_rows=len(picks),
            )
        )
        return self

    def predict(self, X: ArrayLike) -> Reals:  # noqa: N803
        return self._answer(self._pack(X))[:, 0]

    def _answer(self, inputs: Words) -> Reals:
        return predict_numbers(self.run_, inputs)[:, None]

    def rules(self) -> list[dict[str, Any]]:
        """The most numerous first, each with a `condition` and a `formula` in X's units."""
        check_is_fitted(self, "run_")
        return self.run_.rules()
