"""The search language, and the pages of the population's table."""
