"""Users' code in a run: how it is bound to the kernel, checked and blamed."""
