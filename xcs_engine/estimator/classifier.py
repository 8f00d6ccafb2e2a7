"""XCS as a scikit-learn classifier."""

from numbers import Integral
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import ClassifierMixin
from sklearn.utils import check_scalar
from sklearn.utils.class_weight import compute_sample_weight
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted

from xcs_engine.encoding import Words
from xcs_engine.environments.evaluation import class_shares
from xcs_engine.estimator.base import TableEstimator, weigh
from xcs_engine.limits import MAX_ACTIONS
from xcs_engine.tables.lists.decision_list import DecisionList
from xcs_engine.tables.lists.drawing import draw_lists
from xcs_engine.tables.lists.report import listed_rules
from xcs_engine.tables.preparing import PreparedTable, assemble
from xcs_engine.tables.scores import training_rows, training_weights
from xcs_engine.tables.sheets.columns import Indices, Reals
from xcs_engine.tables.sheets.limits import MAX_NAME_LENGTH
from xcs_engine.tables.sheets.options import TableOptions
from xcs_engine.tables.sheets.values import fit_column

ClassWeight = Literal["balanced"] | dict[Any, float] | None


class XCSClassifier(ClassifierMixin, TableEstimator):  # type: ignore[misc]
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
        super().__init__(
            problems=problems,
            population_size=population_size,
            epsilon_0=epsilon_0,
            nu=nu,
            p_hash=p_hash,
            params=params,
            random_state=random_state,
        )

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:  # noqa: N803
        """A row is learned from in proportion to its weight."""
        if self.max_rules is not None:
            check_scalar(self.max_rules, "max_rules", Integral, min_val=1)
        rows, targets = self._validate(X, y)
        check_classification_targets(targets)
        self.classes_, labels = np.unique(targets, return_inverse=True)
        if not 2 <= len(self.classes_) <= MAX_ACTIONS:
            raise ValueError(f"y has {len(self.classes_)} class(es), and needs 2 to {MAX_ACTIONS}")
        weights, repeats = weigh(len(targets), sample_weight)
        if self.class_weight not in (None, "balanced"):
            weights = weights * compute_sample_weight(self.class_weight, targets)

        self._learn(self._tabulate(rows, labels, weights, repeats))
        self._list = draw_lists(self.run_, self.max_rules).suggested() if self.max_rules else None
        totals = np.bincount(
            training_rows(self.run_).labels, training_weights(self.run_), len(self.classes_)
        )
        self._class_shares = totals / totals.sum()
        return self

    def _tabulate(
        self, rows: Any, labels: Indices, weights: Reals, repeats: Indices
    ) -> PreparedTable:
        fitted, picks, picked_weights = self._scale(rows, labels, weights, repeats, fit_column)
        balance: Literal["balanced", "none"] = (
            "balanced" if self.class_weight == "balanced" else "none"
        )
        return assemble(
            fitted,
            labels[picks],
            notes=[],
            weights=picked_weights,
            source=TableOptions(file="X", class_column="y", test_share=0, class_weight=balance),
            classes=[str(label)[:MAX_NAME_LENGTH] for label in self.classes_],
            training_rows=len(picks),
        )

    def predict_proba(self, X: ArrayLike) -> NDArray[np.float64]:  # noqa: N803
        """Each class's share of the rules' votes, or of the training rows of a list's rule."""
        return self._answer(self._pack(X))

    def _answer(self, inputs: Words) -> Reals:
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
