"""The data that the server, the store and the client exchange."""
