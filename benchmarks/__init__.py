"""The benchmarks. `python -m benchmarks [NAME ...]` runs them, and prints their table."""

import os

# Short runs, to try a change. Their figures are rough.
QUICK = bool(os.environ.get("QUICK"))
