"""The proxy adds the visitor's address to X-Forwarded-For. What comes before it may be forged."""

import pytest
from django.test import Client

FORMS = [
    ("/accounts/login/", 30),
    ("/accounts/signup/", 20),
    ("/accounts/password/reset/", 20),
    ("/accounts/recover/no-such-link/", 20),
]


def is_refused(path, forwarded, number):
    headers = {"X-Forwarded-For": forwarded}
    return (
        Client().post(path, {"email": f"{number}@example.org"}, headers=headers).status_code == 429
    )


@pytest.mark.parametrize(("path", "limit"), FORMS)
def test_a_forged_address_dodges_no_limit_and_spends_nobody_elses(settings, path, limit):
    settings.ALLAUTH_TRUSTED_PROXY_COUNT, settings.MAIL_ENABLED = 1, True

    refused = [is_refused(path, f"192.0.2.{n}, 198.51.100.7", n) for n in range(limit + 1)]

    assert refused == [False] * limit + [True]
    assert not is_refused(path, "192.0.2.1", 99)


def test_without_a_proxy_the_header_is_ignored():
    refused = [is_refused("/accounts/recover/no-such-link/", f"192.0.2.{n}", n) for n in range(21)]

    assert refused[-2:] == [False, True]
