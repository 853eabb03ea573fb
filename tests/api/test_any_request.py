"""schemathesis makes requests from the API's own description, in process, at a real game."""

from collections import Counter
from contextlib import contextmanager

import pytest
import schemathesis
from django.core.signals import request_finished, request_started
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode, checks

CHECKS = [
    checks.not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]


@contextmanager
def in_the_tests_transaction():
    """As Django's own test client does, which must not be used meanwhile."""
    signals = (request_started, request_finished)
    for signal in signals:
        signal.disconnect(close_old_connections)
    try:
        yield
    finally:
        for signal in signals:
            signal.connect(close_old_connections)


def aim(case, data, player):
    """Left to chance, no request would name a real game, channel, phase or seat."""
    game, pick = player.table.game, lambda values: data.draw(st.sampled_from(values))
    real = {"slug": [game.slug], "handle": ["thread", player.hive], "post": [1, 2]}
    for name in case.path_parameters or ():
        case.path_parameters[name] = pick(real[name])
    if isinstance(case.body, dict):
        case.body["phase"] = game.phase.serial
        seats = list(game.roster)
        real = {"option": seats, "actor": seats, "ability": ["attack", "infest"]}
        for name, values in (real | {"targets": [[seat] for seat in seats]}).items():
            if name in case.body:
                case.body[name] = pick([*values[:3], case.body[name]])


def bombard(operation, mode, examples, player, statuses):
    @settings(max_examples=examples, phases=[Phase.generate], database=None)
    @given(operation.as_strategy(generation_mode=mode), st.data())
    def send(case, data):
        if data.draw(st.integers(0, 4)) < 4:
            aim(case, data, player)
        reply = case.call(headers={**player.headers, "Accept-Encoding": "identity"})
        statuses[reply.status_code] += 1
        case.validate_response(reply, checks=CHECKS)
        player.table.clock.run(seconds=3)  # under the rate limits

    send()


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("game", "examples"),
    [
        ("day_one", 5),
        pytest.param("day_one", 50, marks=pytest.mark.soak),
        pytest.param("night_one", 50, marks=pytest.mark.soak),
    ],
)
def test_no_request_is_a_server_error_or_strays_from_the_description(request, tool, game, examples):
    player, statuses = tool(request.getfixturevalue(game).cere), Counter()
    player.hive = player.handle("Hive")

    with in_the_tests_transaction():
        schema = schemathesis.openapi.from_wsgi("/api/v1/openapi.json", get_wsgi_application())
        operations = [each.ok() for each in schema.get_all_operations()]
        assert len(operations) == 10
        for operation in operations:
            bombard(operation, GenerationMode.POSITIVE, examples, player, statuses)
            if operation.body or operation.query:
                bombard(operation, GenerationMode.NEGATIVE, examples, player, statuses)

    print(dict(statuses))
    assert {200, 400, 409} <= set(statuses)
