"""What `hard` learned by playing itself. `training/` makes the weights."""

import os

# The matrices are small, so more threads would gain nothing, and would take cores from `airship simulate`.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
