"""The learner, compiled with Numba. Start reading at `loop.py`.

Nothing here checks bounds or allocates. `xcs_engine.Run` validates all that goes in.
"""
