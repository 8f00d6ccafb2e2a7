"""Houses whose price is a line in their area, and a steeper one in town."""

import numpy as np
import pandas as pd

NOISE = 4000 * (2 / np.pi) ** 0.5
"""The mean error that no model can avoid."""


def houses(rows=400, seed=0):
    rng = np.random.default_rng(seed)
    area, age = rng.uniform(40, 200, rows).round(1), rng.integers(80, size=rows).astype(float)
    place = rng.choice(["town", "village", "coast"], rows)
    price = 50_000 + np.where(place == "town", 3000, 1000) * area - 500 * age
    age[rng.random(rows) < 0.03] = np.nan
    price = (price + rng.normal(0, 4000, rows)).round()
    return pd.DataFrame({"area (m²)": area, "age": age, "place": place, "price": price})


def in_dollars(frame):
    return frame.assign(price=frame["price"].map("${:,.0f}".format)).to_csv(index=False)
