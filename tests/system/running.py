"""A real site in processes of its own, for the system tests and the benchmarks."""

import os
import re
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from http.client import HTTPConnection
from pathlib import Path

import psutil

CHECKOUT = Path(__file__).resolve().parents[2]


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_for(condition, what, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {seconds} s for {what}.")
        time.sleep(0.05)
    return result


def is_running(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


class Site:
    def __init__(self, folder, program=(sys.executable, CHECKOUT / "manage.py"), **variables):
        self.folder = Path(folder)
        self.data = self.folder / "data"
        self.program = program
        self.port = free_port()
        self.process = None
        self.variables = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(("MAFIA_", "DJANGO_"))
            and name not in {"DATABASE_URL", "REDIS_URL", "EMAIL_URL"}
        } | {"MAFIA_DATA_DIR": str(self.data), **variables}

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.process and self.process.poll() is None:
            self.stop()

    def start(self, *parts):
        """All of the site with `serve`, or only these parts of it with `run`."""
        return self.launch(*parts).started()

    def launch(self, *parts):
        command = ["run", *parts] if parts else ["serve"]
        with (self.folder / "output").open("w") as output:
            self.process = subprocess.Popen(
                [*self.program, *command, "--port", str(self.port)],
                cwd=self.folder,
                env=self.variables,
                stdout=output,
                stderr=subprocess.STDOUT,
                start_new_session=True,
            )
        return self

    def started(self):
        wait_for(
            lambda: "mafia-site is running" in self.output or self.process.poll() is not None,
            "the start",
            120,
        )
        assert self.process.poll() is None, self.output
        return self

    def stop(self, number=signal.SIGINT):
        """Signal the whole group, as a terminal does on Ctrl-C."""
        os.killpg(self.process.pid, number)
        try:
            return self.process.wait(30)
        finally:
            self.process.kill()

    @property
    def output(self):
        return (self.folder / "output").read_text()

    @property
    def admin_path(self):
        match = re.search(r"one-use link:\nhttps?://[^/]+(\S+)", self.output)
        return match and match[1]

    def processes(self):
        supervisor = psutil.Process(self.process.pid)
        return [supervisor, *supervisor.children(recursive=True)]

    def run(self, *arguments, seconds=180):
        return subprocess.run(
            [*self.program, *map(str, arguments)],
            cwd=self.folder,
            env=self.variables,
            capture_output=True,
            text=True,
            timeout=seconds,
        )

    def evaluate(self, code):
        """What this Python prints, run against the site's database."""
        result = self.run("shell", "--no-imports", "--command", code)
        assert result.returncode == 0, result.stderr
        return result.stdout.strip()

    def practice(self, *options, players=8, phase_seconds=2):
        result = self.run(
            "practice",
            *("--setup", "starcraft", "--players", players, "--phase-seconds", phase_seconds),
            *options,
        )
        assert result.returncode == 0, result.stderr + self.output
        return result.stdout.splitlines()

    def get(self, path, **headers):
        client = HTTPConnection("127.0.0.1", self.port, timeout=30)
        try:
            client.request("GET", path, headers={k.replace("_", "-"): headers[k] for k in headers})
            response = client.getresponse()
            response.body = response.read()
            return response
        finally:
            client.close()

    def is_healthy(self):
        with suppress(OSError):
            return self.get("/healthz").status == 200
        return False
