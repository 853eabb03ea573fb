"""`python -m tests.on_postgresql COMMAND…` runs it with DATABASE_URL set to a throwaway server."""

import os
import subprocess
import sys

import pytest

from tests.system.servers import Postgres

if __name__ == "__main__":
    try:
        server = Postgres()
    except pytest.skip.Exception as missing:
        sys.exit(missing.msg)
    with server:
        variables = os.environ | {"DATABASE_URL": server.new_database()}
        sys.exit(subprocess.run(sys.argv[1:], env=variables).returncode)
