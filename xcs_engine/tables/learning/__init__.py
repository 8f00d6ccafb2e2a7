"""How a table is learned: its default settings, its weights and its most telling columns."""
