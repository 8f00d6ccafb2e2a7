"""A made-up table whose classes follow plain rules, with every kind of column."""

import numpy as np
import pandas as pd


def orchard(rows=400, seed=0):
    """Green fruit is for cider. Of the rest, those from 6.5 cm up are for the table."""
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame(
        {
            "size (cm)": rng.uniform(3, 10, rows).round(1),
            "weight": np.where(rng.random(rows) < 0.1, np.nan, rng.integers(80, 300, rows)),
            "colour": rng.choice(["red", "green", "yellow"], rows),
            "organic": rng.integers(2, size=rows),
        }
    )
    by_size = np.where(frame["size (cm)"] >= 6.5, "table", "juice")
    return frame.assign(use=np.where(frame["colour"] == "green", "cider", by_size))
