"""The figures and claims of the two papers, each as an experiment with a verdict."""
