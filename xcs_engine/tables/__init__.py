"""A user's table, from the bytes of a file to inputs that the learner takes, and back to words.

`sheet` reads text, `values` gives it meaning, `columns` puts each column on [0, 1), `preparing`
makes an environment of it all, and `predicting` applies a run's rules to rows.
"""
