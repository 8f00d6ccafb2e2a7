"""Each kind of file as rows of text, and where the table lies among those rows."""
