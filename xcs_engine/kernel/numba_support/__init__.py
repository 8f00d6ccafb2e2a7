"""What works round Numba. Nothing here knows of XCS."""
