"""The variables, a site with none of them, and the way to Discord, which is never followed."""

from urllib.parse import parse_qsl

import pytest

from mafia_site.accounts.providers import configured
from mafia_site.environment import SetupError, refuse_misspellings
from tests.accounts.members import PASSWORD
from tests.accounts.providers.town_hall import destination
from tests.table import words

DISCORD = {"DISCORD_CLIENT_ID": "1234567890", "DISCORD_CLIENT_SECRET": "hush-hush"}
OIDC = {
    "OIDC_URL": "https://id.example.org/Town",
    "OIDC_CLIENT_ID": "mafia",
    "OIDC_CLIENT_SECRET": "hush-hush",
}


@pytest.fixture
def read(monkeypatch):
    def providers(variables):
        for name, value in variables.items():
            monkeypatch.setenv(f"MAFIA_{name}", value)
        refuse_misspellings()
        return configured.from_environment()

    return providers


@pytest.mark.parametrize(
    ("variables", "named"),
    [
        ({"DISCORD_CLIENT_SECRET": "hush-hush"}, "DISCORD_CLIENT_ID"),
        ({"DISCORD_CLIENT_ID": "1"}, "DISCORD_CLIENT_SECRET"),
        ({"DISCORD_SECRET": "hush-hush"}, "DISCORD_SECRET"),
        (DISCORD | {"DISCORD_CLIENT_ID": "hush-hush"}, "DISCORD_CLIENT_ID"),
        ({"OIDC_NAME": "Town Hall"}, "OIDC_URL"),
        (OIDC | {"OIDC_CLIENT_SECRET": " "}, "OIDC_CLIENT_SECRET"),
        (OIDC | {"OIDC_CLIENT_SECRET": "hush\nhush"}, "OIDC_CLIENT_SECRET"),
        (OIDC | {"OIDC_NAME": "x" * 41}, "OIDC_NAME"),
        (OIDC | {"OIDC_URL": "id.example.org"}, "OIDC_URL"),
        (OIDC | {"OIDC_URL": "http://id.example.org"}, "OIDC_URL"),
        (OIDC | {"OIDC_URL": "https://[::1"}, "OIDC_URL"),
        (OIDC | {"OIDC_URL": "https://me:hush@id.example.org"}, "OIDC_URL"),
    ],
)
def test_a_wrong_variable_is_named_in_one_line_with_no_secret(read, variables, named):
    with pytest.raises(SetupError, match=f"^MAFIA_{named} [^\n]*$") as error:
        read(variables)
    assert "hush" not in str(error.value)


@pytest.mark.parametrize("tail", ["", "/ ", "/.well-known/openid-configuration"])
def test_each_spelling_of_an_issuer_is_the_same_provider(read, tail):
    provider = read(OIDC | {"OIDC_URL": f" HTTPS://ID.example.org/Town{tail}"})["oidc"]

    assert (provider.issuer, provider.name) == ("https://id.example.org/Town", "id.example.org")
    assert "hush" not in repr(provider)


def test_with_none_set_no_page_offers_one_and_their_routes_do_not_exist(client, as_ada):
    assert "Continue with" not in words(client.get("/accounts/login/"))
    assert "Linked accounts" not in words(as_ada.get("/accounts/security/"))
    for browser in (client, as_ada):
        for page in ("", "link/", "confirm/", "callback/"):
            for ask in (browser.get, browser.post):
                assert ask(f"/sign-in/discord/{page}").status_code == 404
        assert browser.get("/accounts/signup/discord/").status_code == 404


def test_discord_is_asked_only_who_the_visitor_is(client, read, settings):
    settings.SIGN_IN_PROVIDERS, settings.SITE_URL = read(DISCORD), "https://mafia.example.org"

    page = client.post("/sign-in/discord/?scope=email&auth_params=prompt%3Dnone")

    address, _, query = destination(page).partition("?")
    asked = dict(parse_qsl(query))
    assert address == "https://discord.com/api/oauth2/authorize"
    assert (len(asked.pop("state")), len(asked.pop("code_challenge"))) == (16, 43)
    assert asked == {
        "client_id": "1234567890",
        "redirect_uri": "https://mafia.example.org/sign-in/discord/callback/",
        "response_type": "code",
        "scope": "identify",
        "code_challenge_method": "S256",
    }
    assert page["Content-Security-Policy"] == client.get("/")["Content-Security-Policy"]


def test_discord_asks_for_approval_afresh_before_linking(as_ada, read, settings):
    settings.SIGN_IN_PROVIDERS = read(DISCORD)

    page = as_ada.post("/sign-in/discord/link/", {"password": PASSWORD})

    assert "&prompt=consent" in destination(page)
