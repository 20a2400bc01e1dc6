import os

# Compiling the trainer would take a minute, so its rules run as plain Python.
os.environ.setdefault("NUMBA_DISABLE_JIT", "1")
