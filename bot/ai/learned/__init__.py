"""What `hard` learned by playing itself. `training/` makes the weights."""

import os

# The tables are small: NumPy's helper threads would only spin, and take cores from `airship simulate`.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
