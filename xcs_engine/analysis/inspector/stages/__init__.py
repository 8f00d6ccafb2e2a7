"""The text and the formulas of each stage."""
