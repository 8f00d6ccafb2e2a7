"""The genetic algorithm, and subsumption. Start at `breeding.py`."""
