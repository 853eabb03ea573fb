import os
import re
import threading
import time
from datetime import timedelta

import psutil
import pytest
from django.utils import timezone

from games import setups, simulation
from games.studio import services
from games.studio.balance import running
from games.studio.balance.models import Run
from mafia_site import outbox
from mafia_site.outbox.models import Job
from tests.table import Member, words

pytestmark = pytest.mark.slow


class Host:
    def __init__(self, name):
        self.member = Member(name)
        self.draft = services.create(self.member.user, setups.builtin_source("classic"), "Copied")
        self.url = f"{self.draft.get_absolute_url()}balance/"

    def runs(self, **data):
        data = {"cast": "mountainous", "players": 5, "policy": "uniform", "games": 500, **data}
        return words(self.member.client.post(self.url, data, follow=True))

    def runs_a_long_one(self):
        return self.runs(players=30, policy="informed", games=20000)

    def cancels(self, number=1):
        return words(self.member.client.post(f"{self.url}{number}/cancel/", follow=True))

    def page(self, path="1/", **headers):
        return self.member.client.get(self.url + path, headers=headers)

    @property
    def run(self):
        return Run.objects.filter(draft=self.draft).latest("number")


@pytest.fixture
def ada(transactional_db, monkeypatch):
    monkeypatch.setattr(running, "REPORT_SECONDS", 0.05)
    yield Host("Ada")
    Run.objects.all().delete()
    settle()


def settle():
    for thread in threading.enumerate():
        if thread.name == "simulation":
            thread.join(120)


def sweep_jobs():
    Job.objects.update(due_at=timezone.now())
    outbox.run_due()


def wait_for_progress(host):
    limit = time.monotonic() + 120
    while not host.run.played:
        assert time.monotonic() < limit
        time.sleep(0.05)


def players():
    """This test's own simulation processes."""
    children = [each for each in psutil.Process().children() if each.status() != "zombie"]
    return [each for each in children if "games.simulation.worker" in each.cmdline()]


def test_a_simulation_is_played_by_a_job_and_drawn(ada):
    assert "0 of 500 games played" in ada.runs()

    outbox.run_due()
    settle()

    page, expected = ada.page(), simulation.run(running.trial_of(ada.run), 500)
    share, (low, high) = (
        expected.wins["town"] / 500,
        simulation.interval(expected.wins["town"], 500),
    )
    assert f"Town {share:.1%} ({low:.1%} to {high:.1%})" in words(page)
    assert f'width="{share:.2%}"' in page.text
    assert f"Turn 1: {expected.turns[1] / 500:.0%}" in words(page)
    assert "Vanilla (Mafia)" in words(page)
    assert "Bots are not people" in words(page)
    assert "hx-trigger" not in page.text
    sweep_jobs()
    assert not Job.objects.exists()
    assert not players()


def test_it_runs_at_the_lowest_priority_and_can_be_cancelled(ada):
    ada.runs_a_long_one()
    assert not players()
    outbox.run_due()
    wait_for_progress(ada)

    (process,) = players()
    assert process.nice() == 19
    assert not any("sqlite" in each.path for each in process.open_files())
    progress = ada.page(**{"HX-Request": "true", "HX-Target": "run"})
    assert re.search(r"[1-9][\d,]* of 20,000 games played", words(progress))
    assert "<html" not in progress.text

    assert "Cancelled" in ada.cancels()
    settle()
    assert not players()
    assert "Who wins" in words(ada.page())


def test_a_member_has_one_at_a_time_and_members_take_turns(ada):
    bram = Host("Bram")
    ada.runs_a_long_one()
    assert "one simulation at a time" in ada.runs()
    assert "Waiting for 1 other simulation" in bram.runs()

    outbox.run_due()
    assert (ada.run.status, bram.run.status) == ("running", "waiting")
    ada.cancels()
    sweep_jobs()
    settle()

    assert (bram.run.status, bram.run.played) == ("done", 500)


def test_a_run_whose_worker_died_carries_on_and_gives_the_same_results(ada):
    ada.runs()
    trial = running.trial_of(ada.run)
    so_far = {"played": 200, "results": simulation.run(trial, 200).as_json()}
    Run.objects.update(status="running", attempt=1, heard_at=timezone.now(), **so_far)
    sweep_jobs()
    assert (ada.run.status, ada.run.attempt) == ("running", 1)

    Run.objects.update(heard_at=timezone.now() - timedelta(minutes=1))
    sweep_jobs()
    sweep_jobs()
    settle()

    assert ada.run.status == "done"
    assert ada.run.results == simulation.run(trial, 500).as_json()


def test_a_run_that_is_killed_again_and_again_is_given_up(ada):
    ada.runs_a_long_one()
    Run.objects.update(attempt=running.MOST_ATTEMPTS - 1)
    outbox.run_due()
    wait_for_progress(ada)

    (process,) = players()
    os.kill(process.pid, 9)
    settle()

    assert "it was given up" in words(ada.page())
    assert "0 of 500 games played" in ada.runs()


def test_a_run_stops_at_its_time_limit(ada, monkeypatch):
    monkeypatch.setattr(running, "MOST_MINUTES", 0)
    ada.runs_a_long_one()

    outbox.run_due()
    settle()

    assert "Out of time" in words(ada.page())
    assert not players()


def test_a_run_keeps_the_setup_that_it_was_asked_of(ada):
    ada.runs(cast="c9", players="")
    services.replace(ada.draft, "format = 1\nname = 'Half made'", "Cut down")

    assert "C9 , 7 players" in words(ada.page())
    assert "You have changed the setup since" in words(ada.page())
    assert "This setup has mistakes" in ada.runs()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ({"cast": "c9"}, "C9 is for 7 players"),
        ({"players": 31}, "Mountainous is for 3 to 30 players"),
        ({"games": 10**9}, "not one of the available choices"),
        ({"switches": ["gone"]}, "The setup no longer has that"),
    ],
)
def test_a_bad_request_is_told_why_and_starts_nothing(db, data, cause):
    assert cause in Host("Ada").runs(**data)
    assert not Run.objects.exists()


def test_nobody_else_can_see_start_or_cancel_a_members_runs(db):
    ada = Host("Ada")
    ada.runs()

    for stranger in (Member("Bram").client, Member().client):
        replies = [stranger.get(ada.url + path) for path in ("", "1/")]
        replies += [stranger.post(ada.url + path) for path in ("", "1/cancel/")]
        assert {reply.status_code for reply in replies} == {404}
    assert ada.run.status == "waiting"
    assert ada.page(f"{10**30}/").status_code == 404


def test_only_the_latest_ten_are_kept(db):
    ada = Host("Ada")
    for number in range(1, 13):
        ada.runs()
        ada.cancels(number)

    assert sorted(Run.objects.values_list("number", flat=True)) == list(range(3, 13))
