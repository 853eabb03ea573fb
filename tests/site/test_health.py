import threading
from datetime import timedelta

import pytest
from django.db import OperationalError, connection
from django.utils import timezone

from mafia_site import health, pacemaker


@pytest.mark.django_db
def test_the_site_is_healthy_only_while_the_sweep_is_fresh(client, time_machine):
    before = client.get("/healthz")
    health.note_sweep()
    fresh = client.get("/healthz")
    time_machine.move_to(timezone.now() + timedelta(seconds=health.FRESH_SECONDS))
    stale = client.get("/healthz")

    assert [reply.status_code for reply in (before, fresh, stale)] == [503, 200, 503]
    assert stale.json() == {"ok": False, "database": True, "sweep": False}


@pytest.mark.django_db
def test_a_database_that_does_not_answer_is_named(client):
    def refuse(*_):
        raise OperationalError

    health.note_sweep()
    with connection.execute_wrapper(refuse):
        reply = client.get("/healthz")

    assert reply.status_code == 503
    assert reply.json() == {"ok": False, "database": False, "sweep": True}


def test_the_heartbeat_begins_at_once_and_outlives_a_database_error():
    beats = []
    recovered = threading.Event()

    def beat():
        beats.append(threading.current_thread())
        if len(beats) == 2:
            raise OperationalError
        if len(beats) == 3:
            recovered.set()

    stop = pacemaker.start(beat, every=0.01)
    survived = recovered.wait(30)
    stop.set()

    assert beats[0] is threading.current_thread()
    assert survived
