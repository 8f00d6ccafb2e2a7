"""The web server: its pages, its API and who may use them."""
