"""Mean curves over seeds."""
