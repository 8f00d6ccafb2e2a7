"""Spreadsheet files, from their bytes to inputs that the learner takes, and back to words.

`files` turns each kind of file into the text of a `sheet`, and `cells` says what such text means.
`survey` decides what each column is for, and `columns` puts it on [0, 1).
"""
