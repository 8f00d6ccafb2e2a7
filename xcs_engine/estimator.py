"""XCS as a scikit-learn classifier. Needs the `sklearn` extra."""

from collections.abc import Iterable
from numbers import Integral
from typing import Any, Literal, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import check_consistent_length, check_random_state, check_scalar
from sklearn.utils.class_weight import compute_sample_weight
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from xcs_engine.encoding import Words, pack_reals, row_bytes
from xcs_engine.environments.evaluation import class_shares
from xcs_engine.limits import MAX_ACTIONS
from xcs_engine.runtime.run import Run
from xcs_engine.spec.run_spec import RunSpec
from xcs_engine.tables.frames import encode_frame, is_mixed, read_frame
from xcs_engine.tables.lists.decision_list import DecisionList
from xcs_engine.tables.lists.drawing import draw_lists
from xcs_engine.tables.lists.influence import Influence
from xcs_engine.tables.lists.report import listed_rules
from xcs_engine.tables.preparing import PreparedTable, assemble
from xcs_engine.tables.scores import Indices, training_rows, training_weights
from xcs_engine.tables.sheets.cells.forms import PLAIN
from xcs_engine.tables.sheets.columns import NumericColumn, Reals
from xcs_engine.tables.sheets.limits import MAX_COLUMNS, MAX_NAME_LENGTH
from xcs_engine.tables.sheets.options import TableOptions
from xcs_engine.tables.sheets.values import Numbers, fit_column

__all__ = ["XCSClassifier"]

ClassWeight = Literal["balanced"] | dict[Any, float] | None

# Nobody watches a fit, so its curves must cost next to nothing.
_POINTS, _ROWS_A_POINT = 10, 200
_MOST_REPEATS = 10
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
    class_weight : "balanced" or dict, optional
        "balanced" learns from each class equally often. A dict gives some classes a weight.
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
        The finished run, with its resolved `spec` and its `metrics()` on some training rows.
    """

    # For a model that was pickled without them.
    max_rules: int | None = None
    class_weight: ClassWeight = None
    _list: DecisionList | None = None

    def __init__(
        self,
        *,
        max_rules: int | None = None,
        class_weight: ClassWeight = None,
        problems: int | None = None,
        population_size: int | None = None,
        epsilon_0: float | None = None,
        nu: float | None = None,
        p_hash: float | None = None,
        params: dict[str, Any] | None = None,
        random_state: int | np.random.RandomState | None = None,
    ) -> None:
        self.max_rules = max_rules
        self.class_weight = class_weight
        self.problems = problems
        self.population_size = population_size
        self.epsilon_0 = epsilon_0
        self.nu = nu
        self.p_hash = p_hash
        self.params = params
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:  # noqa: N803
        """A row is learned from in proportion to its weight."""
        if self.max_rules is not None:
            check_scalar(self.max_rules, "max_rules", Integral, min_val=1)
        rows, targets = self._validate(X, y)
        check_classification_targets(targets)
        self.classes_, labels = np.unique(targets, return_inverse=True)
        if not 2 <= len(self.classes_) <= MAX_ACTIONS:
            raise ValueError(f"y has {len(self.classes_)} class(es), and needs 2 to {MAX_ACTIONS}")
        if rows.shape[1] > MAX_COLUMNS:
            raise ValueError(f"X has {rows.shape[1]:,} columns, and the limit is {MAX_COLUMNS:,}")

        table = self._tabulate(rows, labels, *self._weigh(targets, sample_weight))
        self.run_ = Run(self._spec_for(table), table.data)
        self.run_.finish()
        self._list = draw_lists(self.run_, self.max_rules).suggested() if self.max_rules else None
        self._columns = table.environment.columns
        weights = np.bincount(
            training_rows(self.run_).labels, training_weights(self.run_), len(self.classes_)
        )
        self._class_shares = weights / weights.sum()
        return self

    def _weigh(self, y: NDArray[Any], given: ArrayLike | None) -> tuple[Indices, Reals | None]:
        """The rows to learn from, and their weights. Small whole weights count as repeats."""
        weights = np.ones(len(y)) if given is None else np.asarray(given, np.float64)
        if weights.shape != y.shape or not (np.isfinite(weights) & (weights >= 0)).all():
            raise ValueError("sample_weight should have a number, at least 0, for each row")
        repeats = (weights > 0).astype(np.intp)
        if not (weights % 1).any() and weights.mean() <= _MOST_REPEATS:
            repeats, weights = weights.astype(np.intp), np.ones(len(y))
        if self.class_weight not in (None, "balanced"):
            weights = weights * compute_sample_weight(self.class_weight, y)
        picks = np.repeat(np.arange(len(y)), repeats * (weights > 0))
        if not len(picks):
            raise ValueError("Some row needs a weight above zero")
        return picks, weights[picks] if np.ptp(weights[picks]) else None

    def _spec_for(self, table: PreparedTable) -> RunSpec:
        named = {name: getattr(self, name) for name in _NAMED_PARAMS}
        given = {name: value for name, value in named.items() if value is not None}
        spec = RunSpec.model_validate(
            {
                "environment": table.environment,
                "params": (self.params or {}) | given,
                "problems": self.problems,
                "seed": int(check_random_state(self.random_state).randint(2**31 - 1)),
            }
        )
        return spec.changed(
            {"record_every": spec.problems // _POINTS or 1, "window": _ROWS_A_POINT}
        )

    def _validate(self, rows: Any, y: ArrayLike) -> tuple[Any, NDArray[Any]]:
        """Give an array of numbers, or a frame that has other columns as it is."""
        if not is_mixed(rows):
            rows, targets = validate_data(self, rows, y, **_NUMBERS)
            return rows, targets
        targets = validate_data(self, y=y)
        check_consistent_length(rows, targets)
        return validate_data(self, rows, skip_check_array=True), targets

    def _tabulate(
        self, rows: Any, labels: Indices, picks: Indices, weights: Reals | None
    ) -> PreparedTable:
        given = getattr(self, "feature_names_in_", [f"x{i}" for i in range(rows.shape[1])])
        names = [name[:MAX_NAME_LENGTH] for name in given]
        contents = read_frame(rows, names) if is_mixed(rows) else map(Numbers, rows.T)
        fitted = [fit_column(*named, picks, labels) for named in zip(names, contents, strict=True)]
        # Sorted, the same rows give the same model in whatever order they come.
        packed = np.stack([*(pack_reals(at[picks]) for _, at in fitted), labels[picks]], axis=1)
        order = np.argsort(row_bytes(packed), kind="stable")
        balance: Literal["balanced", "none"] = (
            "balanced" if self.class_weight == "balanced" else "none"
        )
        return assemble(
            ((column, positions[picks[order]]) for column, positions in fitted),
            labels[picks[order]],
            notes=[],
            weights=None if weights is None else weights[order],
            source=TableOptions(file="X", class_column="y", test_share=0, class_weight=balance),
            classes=[str(label)[:MAX_NAME_LENGTH] for label in self.classes_],
            training_rows=len(picks),
        )

    def _encode(self, rows: Any) -> Iterable[Reals]:
        plain = [c for c in self._columns if isinstance(c, NumericColumn) and c.form == PLAIN]
        if len(plain) == len(self._columns) and not is_mixed(rows):
            numbers = validate_data(self, rows, reset=False, **_NUMBERS)
            return map(NumericColumn.encode, plain, numbers.T)
        validate_data(self, rows, reset=False, skip_check_array=True)
        return encode_frame(pd.DataFrame(rows), self._columns)

    def predict_proba(self, X: ArrayLike) -> NDArray[np.float64]:  # noqa: N803
        """Each class's share of the rules' votes, or of the training rows of a list's rule."""
        check_is_fitted(self, "run_")
        inputs = [pack_reals(positions) for positions in self._encode(X)]
        return self._shares(np.stack(inputs, axis=1))

    def _shares(self, inputs: Words) -> NDArray[np.float64]:
        if self._list is not None:
            return self._list.class_shares(inputs)
        shares = class_shares(self.run_.predict_packed(inputs))
        return np.where(np.isnan(shares), self._class_shares, shares)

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
