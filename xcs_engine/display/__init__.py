"""Figures, progress bars and summaries, for notebooks and terminals."""
