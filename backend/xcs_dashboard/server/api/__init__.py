"""The HTTP interface. The `router` of each module in and under here is served under /api."""
