"""How well the rules fit a task whose payoff is a value to predict."""
