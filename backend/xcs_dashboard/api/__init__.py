"""The HTTP interface. The `router` of each module here is served under /api."""
