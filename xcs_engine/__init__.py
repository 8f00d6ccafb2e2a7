"""The XCS learner as a library."""
