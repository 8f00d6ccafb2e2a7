"""A regression's columns, which formulas must be able to compute with."""

import numpy as np

from xcs_engine.limits import MAX_ESTIMATE
from xcs_engine.tables.sheets.cells.labels import Categories
from xcs_engine.tables.sheets.columns import Column, Indices, NumericColumn, Reals
from xcs_engine.tables.sheets.values import Numbers, fit_column

# A category's mean is drawn toward that of all rows, as if it had this many more of them.
_PRIOR_ROWS = 5


def fit_input(
    name: str, content: Numbers | Categories, training: Indices, targets: Reals
) -> tuple[Column, Reals]:
    """As `fit_column`, but numbers stay exact, and categories go by their mean target."""
    column, places = fit_column(name, content, training, np.zeros(len(targets), np.intp))
    if isinstance(column, NumericColumn):
        assert isinstance(content, Numbers)
        column = column.model_copy(
            update={"span": _span(content.values[training], targets[training])}
        )
        return column, column.encode(content.values)
    middles, gaps = column.all_slots(), int(column.gaps)
    slots = np.searchsorted(middles, places)
    taken, offsets = slots[training], targets[training] - targets[training].mean()
    totals, counts = (np.bincount(taken, each, len(middles)) for each in (offsets, None))
    order = np.argsort((totals / (counts + _PRIOR_ROWS))[gaps:], kind="stable")
    ranks = np.argsort(order)
    reordered = {
        "categories": tuple(column.categories[at] for at in order),
        "usual": int(ranks[column.usual]),
    }
    return column.model_copy(update=reordered), middles[np.r_[:gaps, gaps + ranks]][slots]


def _span(values: Reals, targets: Reals) -> tuple[float, float]:
    """The values' range. A far outlier would tilt every formula, unless its target bears it out."""
    is_known = ~np.isnan(values)
    if not is_known.any():
        return 0.0, 0.0
    values, targets = values[is_known].clip(-MAX_ESTIMATE, MAX_ESTIMATE), targets[is_known]
    rising, tail = np.sort(values), len(values) // 100 + (len(values) > 10)
    low, high = rising[tail], rising[-1 - tail]
    reach = (high - low) / 2 or np.inf
    near = rising[(low - reach <= rising) & (rising <= high + reach)]
    spans = [(float(each[0]), float(each[-1])) for each in (near, rising)]
    return max(spans, key=lambda span: _agreement(values.clip(*span), targets))


def _agreement(values: Reals, targets: Reals) -> float:
    """In proportion to the size of their correlation."""
    offsets = values - values.mean()
    return float(abs((offsets * (targets - targets.mean())).mean()) / (offsets.std() or 1))
