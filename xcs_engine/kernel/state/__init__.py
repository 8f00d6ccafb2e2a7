"""The learner's memory, its options and its random numbers."""
