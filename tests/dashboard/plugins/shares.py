"""A helper that lies beside the plugin."""


def of_error(error):
    return 1 / (1 + error)
