"""Users' operators: how the kernel calls them, and what they see."""
