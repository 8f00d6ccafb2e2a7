"""What decides a run: its task, its parameters and their presets. Start at `run_spec.py`."""
