"""`Run`, and what it needs to feed the kernel and to read it."""
