"""Reduce a population to a small cover."""
