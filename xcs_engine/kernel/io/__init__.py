"""What goes in and out: problems, scores, traces and read-only predictions."""
