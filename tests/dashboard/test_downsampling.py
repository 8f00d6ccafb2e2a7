import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from xcs_dashboard.downsampling import downsample


@st.composite
def curves(draw):
    length = draw(st.integers(0, 300))
    values = arrays(np.float64, length, elements=st.floats(-1e6, 1e6))
    return {"problems": np.arange(length), "one": draw(values), "other": draw(values)}


@settings(derandomize=True, deadline=None)
@given(curves(), st.integers(2, 100))
def test_real_points_are_kept_in_order_with_the_ends_and_extremes(columns, max_points):
    thin = downsample(columns, max_points)
    kept = thin["problems"]
    assert len(kept) <= max_points
    assert (np.diff(kept) > 0).all()
    for name, values in columns.items():
        assert (thin[name] == values[kept]).all()
        if len(values) <= max_points:
            assert len(kept) == len(values)
        elif max_points >= 6:
            assert (kept[0], kept[-1]) == (0, len(values) - 1)
            assert (thin[name].min(), thin[name].max()) == (values.min(), values.max())


def test_every_lone_spike_in_a_million_points_survives():
    performance = np.random.default_rng(0).uniform(0.9, 1, 10**6)
    dips = np.arange(1234, 10**6, 50_000)
    performance[dips] = 0
    thin = downsample({"problems": np.arange(10**6), "performance": performance}, 500)
    assert thin["problems"][thin["performance"] == 0].tolist() == dips.tolist()
