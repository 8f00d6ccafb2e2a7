"""A package, or one of this name that a library installs by mistake would be found first."""
