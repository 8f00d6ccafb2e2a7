"""XCS as a scikit-learn classifier. Needs the `sklearn` extra."""

from collections.abc import Iterable
from numbers import Integral
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import check_consistent_length, check_random_state, check_scalar
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from xcs_engine.encoding import Words, pack_reals
from xcs_engine.limits import MAX_ACTIONS
from xcs_engine.runtime.run import Run
from xcs_engine.tables.frames import encode_frame, is_mixed, read_frame
from xcs_engine.tables.lists.decision_list import DecisionList
from xcs_engine.tables.lists.drawing import draw_lists
from xcs_engine.tables.lists.influence import Influence
from xcs_engine.tables.lists.report import listed_rules
from xcs_engine.tables.preparing import PreparedTable, assemble
from xcs_engine.tables.sheets.cells.forms import PLAIN
from xcs_engine.tables.sheets.columns import NumericColumn, Reals
from xcs_engine.tables.sheets.limits import MAX_COLUMNS, MAX_NAME_LENGTH
from xcs_engine.tables.sheets.options import TableOptions
from xcs_engine.tables.sheets.values import Numbers, fit_column

__all__ = ["XCSClassifier"]

_NUMBERS = {"dtype": np.float64, "ensure_all_finite": "allow-nan"}
_NAMED_PARAMS = ("population_size", "epsilon_0", "nu", "p_hash")


class XCSClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Learn readable interval rules. Columns need no scaling and may hold NaN.

    A data frame may also have text, categorical, Boolean, date and duration columns.

    A row that no rule matches gets the commonest training class, and the training classes' shares
    as its probabilities.

    Parameters
    ----------
    max_rules : int, optional
        Predict from an ordered list of at most this many rules and a default, drawn from the
        population. Cross-validation on the training rows may choose fewer.
    problems : int, optional
        How many training rows to draw, with replacement.
    population_size, epsilon_0, nu, p_hash : optional
        As in `xcs_engine.Params`. A right answer pays 1000, which is the scale of `epsilon_0`.
    params : dict, optional
        Any other fields of `Params`.
    random_state : int, RandomState or None
        The same number and data give the same model.

    What is left as None takes a value that suits the table's size.

    Attributes
    ----------
    classes_ : ndarray
    feature_importances_ : ndarray
    run_ : Run
        The finished run, with its resolved `spec` and its `metrics()` on the training rows.
    """

    # For a model that was pickled without them.
    max_rules: int | None = None
    _list: DecisionList | None = None

    def __init__(
        self,
        *,
        max_rules: int | None = None,
        problems: int | None = None,
        population_size: int | None = None,
        epsilon_0: float | None = None,
        nu: float | None = None,
        p_hash: float | None = None,
        params: dict[str, Any] | None = None,
        random_state: int | np.random.RandomState | None = None,
    ) -> None:
        self.max_rules = max_rules
        self.problems = problems
        self.population_size = population_size
        self.epsilon_0 = epsilon_0
        self.nu = nu
        self.p_hash = p_hash
        self.params = params
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:  # noqa: N803 (scikit-learn's name)
        if self.max_rules is not None:
            check_scalar(self.max_rules, "max_rules", Integral, min_val=1)
        rows, targets = self._validate(X, y)
        check_classification_targets(targets)
        self.classes_, labels = np.unique(targets, return_inverse=True)
        if not 2 <= len(self.classes_) <= MAX_ACTIONS:
            raise ValueError(f"y has {len(self.classes_)} class(es), and needs 2 to {MAX_ACTIONS}")
        if rows.shape[1] > MAX_COLUMNS:
            raise ValueError(f"X has {rows.shape[1]:,} columns, and the limit is {MAX_COLUMNS:,}")

        table = self._tabulate(rows, labels)
        named = {name: getattr(self, name) for name in _NAMED_PARAMS}
        given = {name: value for name, value in named.items() if value is not None}
        spec = {
            "environment": table.environment,
            "params": (self.params or {}) | given,
            "problems": self.problems,
            "seed": int(check_random_state(self.random_state).randint(2**31 - 1)),
        }
        self.run_ = Run(spec, table.data)
        self.run_.finish()
        self._list = draw_lists(self.run_, self.max_rules).suggested() if self.max_rules else None
        self._columns = table.environment.columns
        self._class_shares = np.bincount(labels) / len(labels)
        return self

    def _validate(self, rows: Any, y: ArrayLike) -> tuple[Any, NDArray[Any]]:
        """Give an array of numbers, or a frame that has other columns as it is."""
        if not is_mixed(rows):
            rows, targets = validate_data(self, rows, y, **_NUMBERS)
            return rows, targets
        targets = validate_data(self, y=y)
        check_consistent_length(rows, targets)
        return validate_data(self, rows, skip_check_array=True), targets

    def _tabulate(self, rows: Any, labels: NDArray[np.intp]) -> PreparedTable:
        given = getattr(self, "feature_names_in_", [f"x{i}" for i in range(rows.shape[1])])
        names, training = [name[:MAX_NAME_LENGTH] for name in given], np.arange(len(rows))
        contents = read_frame(rows, names) if is_mixed(rows) else map(Numbers, rows.T)
        return assemble(
            (fit_column(*column, training, labels) for column in zip(names, contents, strict=True)),
            labels,
            notes=[],
            source=TableOptions(file="X", class_column="y", test_share=0),
            classes=[str(label)[:MAX_NAME_LENGTH] for label in self.classes_],
            training_rows=len(rows),
        )

    def _encode(self, rows: Any) -> Iterable[Reals]:
        plain = [c for c in self._columns if isinstance(c, NumericColumn) and c.form == PLAIN]
        if len(plain) == len(self._columns) and not is_mixed(rows):
            numbers = validate_data(self, rows, reset=False, **_NUMBERS)
            return map(NumericColumn.encode, plain, numbers.T)
        validate_data(self, rows, reset=False, skip_check_array=True)
        return encode_frame(pd.DataFrame(rows), self._columns)

    def predict_proba(self, X: ArrayLike) -> NDArray[np.float64]:  # noqa: N803
        """Each class's share of the predicted payoff, or of the training rows of a list's rule."""
        check_is_fitted(self, "run_")
        inputs = [pack_reals(positions) for positions in self._encode(X)]
        return self._shares(np.stack(inputs, axis=1))

    def _shares(self, inputs: Words) -> NDArray[np.float64]:
        if self._list is not None:
            return self._list.class_shares(inputs)
        # The small extra keeps a row whose rules all predict 0 from dividing by it.
        weights = np.nan_to_num(self.run_.predict_packed(inputs) + 1e-9)
        weights[~weights.any(axis=1)] = self._class_shares
        return np.asarray(weights / weights.sum(axis=1, keepdims=True))

    def predict(self, X: ArrayLike) -> NDArray[Any]:  # noqa: N803
        best = self.predict_proba(X).argmax(axis=1)
        return np.asarray(self.classes_[best])

    def rules(self) -> list[dict[str, Any]]:
        """The rules in X's names and units, each with its `condition` and `class`.

        They are the population's, the most numerous first. With `max_rules` they are the list's,
        in order and with the default last, each with its `support` and `precision` on X.
        """
        check_is_fitted(self, "run_")
        classes = self.classes_.tolist()
        if self._list is None:
            return [rule | {"class": classes[rule["action"]]} for rule in self.run_.rules()]
        return [
            {"condition": rule.condition, "class": classes[label]}
            | rule.model_dump(include={"support", "precision"})
            for rule, label in zip(
                listed_rules(self.run_, self._list), self._list.classes, strict=True
            )
        ]

    @property
    def feature_importances_(self) -> NDArray[np.float64]:
        """Each column's share of the change in `predict_proba` when one column is shuffled."""
        check_is_fitted(self, "run_")
        return Influence(self.run_, self._shares).of_columns(range(self.n_features_in_))

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags
