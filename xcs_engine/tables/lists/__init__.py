"""A short ordered list of rules, drawn from the population that a table's run has evolved."""
