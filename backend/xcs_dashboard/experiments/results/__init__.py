"""What each seed came to, and the table that compares the variants."""
