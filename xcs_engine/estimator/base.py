"""What both estimators do with their settings, their rows and their weights."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator
from sklearn.utils import check_consistent_length, check_random_state
from sklearn.utils.validation import check_is_fitted, validate_data

from xcs_engine.encoding import Words, pack_reals, row_bytes
from xcs_engine.runtime.run import Run
from xcs_engine.spec.run_spec import RunSpec
from xcs_engine.tables.frames import encode_frame, is_mixed, read_frame
from xcs_engine.tables.lists.influence import Influence
from xcs_engine.tables.preparing import Fitted, PreparedTable, in_order
from xcs_engine.tables.sheets.cells.forms import PLAIN
from xcs_engine.tables.sheets.columns import Column, Indices, NumericColumn, Reals
from xcs_engine.tables.sheets.limits import MAX_COLUMNS, MAX_NAME_LENGTH
from xcs_engine.tables.sheets.values import Numbers

# Nobody watches a fit, so its curves must cost next to nothing.
_POINTS, _ROWS_A_POINT = 10, 200
_MOST_REPEATS = 10
_NUMBERS = {"dtype": np.float64, "ensure_all_finite": "allow-nan"}
_NAMED_PARAMS = ("population_size", "epsilon_0", "nu", "p_hash")


class TableEstimator(BaseEstimator):  # type: ignore[misc]
    def __init__(
        self,
        *,
        problems: int | None = None,
        population_size: int | None = None,
        epsilon_0: float | None = None,
        nu: float | None = None,
        p_hash: float | None = None,
        params: dict[str, Any] | None = None,
        random_state: int | np.random.RandomState | None = None,
    ) -> None:
        self.problems = problems
        self.population_size = population_size
        self.epsilon_0 = epsilon_0
        self.nu = nu
        self.p_hash = p_hash
        self.params = params
        self.random_state = random_state

    def _learn(self, table: PreparedTable) -> None:
        self.run_ = Run(self._spec_for(table), table.data)
        self.run_.finish()
        self._columns = table.environment.columns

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
        if is_mixed(rows):
            targets = validate_data(self, y=y)
            check_consistent_length(rows, targets)
            rows = validate_data(self, rows, skip_check_array=True)
        else:
            rows, targets = validate_data(self, rows, y, **_NUMBERS)
        if rows.shape[1] > MAX_COLUMNS:
            raise ValueError(f"X has {rows.shape[1]:,} columns, and the limit is {MAX_COLUMNS:,}")
        return rows, targets

    def _scale(
        self,
        rows: Any,
        answers: NDArray[Any],
        weights: Reals,
        repeats: Indices,
        fit: Callable[..., tuple[Column, Reals]],
    ) -> tuple[Fitted, Indices, Reals | None]:
        """The columns of the rows to learn from, which rows those are, and their weights."""
        picks = np.repeat(np.arange(len(answers)), repeats * (weights > 0))
        if not len(picks):
            raise ValueError("Some row needs a weight above zero")
        given = getattr(self, "feature_names_in_", [f"x{i}" for i in range(rows.shape[1])])
        names = [name[:MAX_NAME_LENGTH] for name in given]
        contents = read_frame(rows, names) if is_mixed(rows) else map(Numbers, rows.T)
        fitted = [fit(*named, picks, answers) for named in zip(names, contents, strict=True)]
        # Sorted, the same rows give the same model in whatever order they come.
        packed = np.stack([*(pack_reals(at[picks]) for _, at in fitted), answers[picks]], axis=1)
        picks = picks[np.argsort(row_bytes(packed), kind="stable")]
        return in_order(fitted, picks), picks, weights[picks] if np.ptp(weights[picks]) else None

    def _encode(self, rows: Any) -> Iterable[Reals]:
        plain = [c for c in self._columns if isinstance(c, NumericColumn) and c.form == PLAIN]
        if len(plain) == len(self._columns) and not is_mixed(rows):
            numbers = validate_data(self, rows, reset=False, **_NUMBERS)
            return map(NumericColumn.encode, plain, numbers.T)
        validate_data(self, rows, reset=False, skip_check_array=True)
        return encode_frame(pd.DataFrame(rows), self._columns)

    def _pack(self, rows: Any) -> Words:
        check_is_fitted(self, "run_")
        return np.stack([pack_reals(positions) for positions in self._encode(rows)], axis=1)

    def _answer(self, inputs: Words) -> Reals:
        """[row, class or target]."""
        raise NotImplementedError

    @property
    def feature_importances_(self) -> Reals:
        """Each column's share of the change in the answers when one column is shuffled."""
        check_is_fitted(self, "run_")
        return Influence(self.run_, self._answer).of_columns(range(self.n_features_in_))

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags


def weigh(rows: int, given: ArrayLike | None) -> tuple[Reals, Indices]:
    """Each row's weight, and how often it is listed. Small whole weights count as repeats."""
    weights = np.ones(rows) if given is None else np.asarray(given, np.float64)
    if weights.shape != (rows,) or not (np.isfinite(weights) & (weights >= 0)).all():
        raise ValueError("sample_weight should have a number, at least 0, for each row")
    if not (weights % 1).any() and weights.mean() <= _MOST_REPEATS:
        return np.ones(rows), weights.astype(np.intp)
    return weights, np.ones(rows, np.intp)
