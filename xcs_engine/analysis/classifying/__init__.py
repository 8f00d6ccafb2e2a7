"""What a population is made of: its rules by kind, judged against the task's true payoffs."""
