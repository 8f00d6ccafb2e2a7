"""Turns runs into slices for the workers, and keeps what comes back."""
