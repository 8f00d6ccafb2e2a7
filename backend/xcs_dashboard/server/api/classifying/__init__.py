"""What a run has learned from a table: its scores, its rule list and its predictions."""
