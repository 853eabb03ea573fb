"""Real Redis and PostgreSQL servers, started on free ports for the tests that ask."""

import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path
from signal import SIGINT
from uuid import uuid4

import psycopg
import pytest
import redis

from tests.system.running import Site, free_port, wait_for


@pytest.fixture
def site(tmp_path):
    with Site(tmp_path) as site:
        yield site


@contextmanager
def server(command, **options):
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, **options) as process:
        try:
            yield
        finally:
            process.send_signal(SIGINT)


@pytest.fixture
def redis_url(tmp_path):
    if not shutil.which("redis-server"):
        pytest.skip("redis-server is not on the PATH")
    port = free_port()
    url = f"redis://127.0.0.1:{port}/0"

    def answers():
        with suppress(redis.ConnectionError), redis.from_url(url) as client:
            return client.ping()

    command = ["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    with server(command, cwd=tmp_path):
        wait_for(answers, "Redis")
        yield url


@pytest.fixture(scope="session")
def postgres():
    debians = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), reverse=True)
    initdb = shutil.which("initdb") or next(iter(debians), None)
    if initdb is None:
        pytest.skip("PostgreSQL's initdb is neither on the PATH nor in /usr/lib/postgresql")
    port = free_port()
    url = f"postgres://mafia@127.0.0.1:{port}"

    def answers():
        with suppress(psycopg.OperationalError), psycopg.connect(f"{url}/postgres"):
            return True

    # Not tmp_path, which is closed to other users: PostgreSQL refuses to run as root.
    with tempfile.TemporaryDirectory(prefix="mafia-postgres-") as folder:
        options = {"cwd": folder}
        if os.geteuid() == 0:
            shutil.chown(folder, "nobody")
            options["user"] = "nobody"
        flags = ["--username=mafia", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync"]
        subprocess.run([initdb, *flags, "data"], check=True, stdout=subprocess.DEVNULL, **options)
        program = Path(initdb).resolve().with_name("postgres")
        command = [program, "-D", "data", "-h", "127.0.0.1", "-p", str(port), "-k", "", "-F"]
        with server(command, stderr=subprocess.DEVNULL, **options):
            wait_for(answers, "PostgreSQL")
            yield url


@pytest.fixture
def database_url(postgres):
    name = f"mafia_{uuid4().hex}"
    with psycopg.connect(f"{postgres}/postgres", autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    return f"{postgres}/{name}"
