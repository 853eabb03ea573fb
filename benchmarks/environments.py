"""Virtualenvs for the programs that we compare ourselves with, kept from one run to the next."""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

from benchmarks.table import require


def python_with(*requirements: str) -> Path:
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    key = hashlib.sha256(repr((sys.version, requirements)).encode()).hexdigest()[:12]
    folder = cache / "mafia-site-benchmarks" / key
    python, stamp = folder / "bin" / "python", folder / "installed"
    if not stamp.exists():
        print(f"   installing {requirements[0]} into {folder}", file=sys.stderr)
        make = [sys.executable, "-m", "venv", "--clear", folder]
        for command in (make, [python, "-m", "pip", "install", *requirements]):
            result = subprocess.run(command, capture_output=True, text=True)
            require(result.returncode == 0, f"{requirements[0]} would not install: {result.stderr}")
        stamp.touch()
    return python
