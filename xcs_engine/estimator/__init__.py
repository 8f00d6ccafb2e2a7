"""XCS as a scikit-learn classifier and regressor. Needs the `sklearn` extra."""

from xcs_engine.estimator.classifier import XCSClassifier
from xcs_engine.estimator.regressor import XCSRegressor

__all__ = ["XCSClassifier", "XCSRegressor"]
