"""Work with no server, which may be cut off at any moment and go on later."""
