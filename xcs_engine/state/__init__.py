"""A run as plain values: its rules, its events and its saved form."""
