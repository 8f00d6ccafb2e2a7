"""Experiments: settings compared over seeds, with their averages, statistics and exports."""
