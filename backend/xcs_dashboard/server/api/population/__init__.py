"""Routes that look at a run's rules, each through one view."""
