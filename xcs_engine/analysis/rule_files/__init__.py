"""Populations as CSV and JSON files."""
