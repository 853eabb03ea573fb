"""A disk that fills, and a backup taken in mid-play."""

import errno
import re
import subprocess
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import pytest

from tests.drill import audit, faults, staging
from tests.drill.clients import REFUSED, TAKEN, UNANSWERED
from tests.drill.drill import Drill
from tests.drill.stacks import STACKS
from tests.system.running import wait_for

pytestmark = pytest.mark.soak


@pytest.fixture
def small_disk():
    with tempfile.TemporaryDirectory(prefix="mafia-disk-") as folder:
        command = ["mount", "-t", "tmpfs", "-o", "size=160m,mode=1777", "tmpfs", folder]
        if subprocess.run(command, capture_output=True).returncode:
            pytest.skip("Only root on Linux can mount a small tmpfs")
        try:
            yield Path(folder)
        finally:
            subprocess.run(["umount", "--lazy", folder], check=True)


def fill(ballast):
    try:
        with ballast.open("ab", buffering=0) as file:
            for _ in range(200 * 16):
                file.write(bytes(2**16))
    except OSError as error:
        return error.errno == errno.ENOSPC


def test_a_full_disk_loses_nothing_and_its_time_is_given_back(kind, tmp_path, small_disk):
    with STACKS[kind](tmp_path, disk=small_disk) as stack:
        drill, ballast = Drill(stack, games=5, seconds=5, members=16), small_disk / "ballast"
        ledger = drill.crowd.ledger

        with drill.crowd:
            drill.play_until(lambda: drill.has_taken("post", "vote", "order"), "some play")
            for _ in range(45):  # Long enough for an outage, and taking whatever comes free.
                assert fill(ballast)
                time.sleep(1)
            ballast.unlink()
            freed = time.time()
            drill.play_until(lambda: drill.has_taken("post", since=freed), "a new post")
            drill.see_every_game_move()
        evidence = drill.settle(hurry=True)

        print(stack.backstage(audit.figures, evidence))
        assert any(sent.status >= 500 for sent in ledger)
        assert re.search("disk is full|No space left on device", stack.output)
        assert stack.backstage(audit.broken, evidence) == {}
        assert stack.backstage(audit.games_given_time_back)


def test_the_heart_stops_on_a_full_disk_though_its_own_row_would_fit(kind, tmp_path, small_disk):
    with STACKS[kind](tmp_path, disk=small_disk) as stack:
        ballast = small_disk / "ballast"
        stack.backstage(staging.leave_slack)

        beats = []
        for _ in range(14):  # Longer than from one beat to the next.
            assert fill(ballast)
            time.sleep(1)
            beats.append(stack.backstage(staging.last_beat))
        ballast.unlink()

        assert len(set(beats)) == 1
        wait_for(lambda: stack.backstage(staging.last_beat) > beats[0], "a beat")


def as_of_the_backup(sent, began, ended):
    """What came before it must be in it, what came after must not, and the rest may be."""
    if sent.ended < began:
        return sent
    return replace(sent, outcome=REFUSED if sent.began > ended else UNANSWERED)


def test_a_backup_taken_among_faults_is_whole_and_plays_on(kind, tmp_path):
    backup = tmp_path / "site.backup"
    with STACKS[kind](tmp_path / "old") as stack:
        drill = Drill(stack, games=10, seconds=6, members=16)
        with drill.crowd:
            drill.play_until(lambda: drill.has_taken("post", "vote", "order"), "some play")
            for _ in range(8):
                drill.strike(faults.kill_a_process)
                time.sleep(1)
            began = time.time()
            stack.command("backup", backup)
            ended = time.time()
            drill.play_until(lambda: drill.has_taken("post", since=ended), "a later post")
    ledger = [as_of_the_backup(sent, began, ended) for sent in drill.crowd.ledger]

    with STACKS["production"](tmp_path / "new", backup=backup) as drill.stack:
        drill.see_every_game_move()
        drill.settle(hurry=True)

        print(f"{sum(sent.outcome == TAKEN for sent in ledger)} acknowledged before the backup")
        assert drill.stack.backstage(audit.broken, audit.Evidence(ledger, []), audit.RECORD) == {}
