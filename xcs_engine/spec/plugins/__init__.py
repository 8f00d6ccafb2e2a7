"""What a spec knows of users' code. `xcs_engine.plugins` is its public face."""
