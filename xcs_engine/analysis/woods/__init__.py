"""The animat and its map."""
