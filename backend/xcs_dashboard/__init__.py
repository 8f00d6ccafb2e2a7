"""The dashboard: server, scheduler, store, client and command line."""
