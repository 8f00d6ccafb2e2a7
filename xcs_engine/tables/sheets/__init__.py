"""Spreadsheet files, from their bytes to inputs that the learner takes, and back to words.

`sheet` reads the text, `values` gives it meaning, and `columns` puts each column on [0, 1).
"""
