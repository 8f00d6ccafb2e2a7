"""Runs and their scheduling, with no HTTP. Start at `lab.py`."""
