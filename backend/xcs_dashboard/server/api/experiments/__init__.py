"""Routes of experiments and of the papers' figures."""
