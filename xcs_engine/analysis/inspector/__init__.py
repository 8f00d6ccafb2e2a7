"""The step inspector: one real step, told as stages with their formulas. Start at `tracing.py`."""
