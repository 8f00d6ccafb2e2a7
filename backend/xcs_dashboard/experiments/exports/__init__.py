"""An experiment as files: figures, spreadsheets and a report."""
