"""Routes that start, control, follow and copy runs."""
