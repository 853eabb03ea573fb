"""The trip to a provider and back, by allauth's OAuth 2 clients.

It is imported on first use, since `requests` would add to every idle process. allauth's own views
are left out: they would keep the ID token in the session, and let an address choose the scope.
"""

import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from allauth.socialaccount.models import SocialApp
from allauth.socialaccount.providers.discord.provider import DiscordProvider
from allauth.socialaccount.providers.discord.views import DiscordOAuth2Adapter
from allauth.socialaccount.providers.oauth2.client import OAuth2Client
from allauth.socialaccount.providers.openid_connect.provider import OpenIDConnectProvider
from allauth.socialaccount.providers.openid_connect.views import OpenIDConnectOAuth2Adapter
from django.core.exceptions import PermissionDenied
from django.db import DatabaseError
from django.http import HttpRequest
from django.urls import reverse

from mafia_site.accounts import links
from mafia_site.accounts.forms.fields import PlainText
from mafia_site.accounts.providers.answers import (
    Identity,
    ProviderError,
    Trouble,
    standard_error_in,
)
from mafia_site.accounts.providers.configured import DISCOVERY, Provider, is_private_line
from mafia_site.storable import storable

CLOCK_SLACK_SECONDS = 120
LONGEST_NAME = 100


def depart(request: HttpRequest, provider: Provider, errand: Any, *, afresh: bool) -> str:
    """The address to send the visitor to. `errand` waits in their session for ten minutes."""
    client = _client(request, provider)
    trip = {"errand": errand, "nonce": secrets.token_urlsafe(), "afresh": afresh and time.time()}
    with _any_fault_is_nonsense():
        reply = client.redirect(request, "login", data=trip, auth_params=client.asks(trip))
        address: str = reply["Location"]
    if not is_private_line(address):
        raise ProviderError(Trouble.NONSENSE, "its sign-in page is not at an https address")
    return address


def resume(request: HttpRequest, provider: Provider) -> dict[str, Any]:
    """The trip that this browser is back from, which can be resumed only once."""
    try:
        state = _client(request, provider).unstash_redirect_state(request, request.GET.get("state"))
    except PermissionDenied:
        raise ProviderError(Trouble.OUT_OF_DATE) from None
    return {**state["data"], "verifier": state["pkce_code_verifier"]}


def identify(request: HttpRequest, provider: Provider, trip: dict[str, Any]) -> Identity:
    """Asks the provider who has come back. The tokens go no further than this."""
    error = request.GET.get("error", "")
    if error == "access_denied":
        raise ProviderError(Trouble.CANCELLED)
    if error or not request.GET.get("code"):
        raise ProviderError(Trouble.REFUSED, f"it gave no code ({standard_error_in(error)})")
    client = _client(request, provider)
    calls, app = client.get_oauth2_adapter(request), client.app
    with _any_fault_is_nonsense():
        tokens = calls.get_access_token_data(
            request, app, calls.get_client(request, app), pkce_code_verifier=trip["verifier"]
        )
        login = calls.complete_login(request, app, calls.parse_token(tokens), response=tokens)
        uid, names = client.read(login.account.extra_data, trip)
    if not (isinstance(uid, str) and uid.isprintable()):
        raise ProviderError(Trouble.NONSENSE, "it named no account")
    plain = (PlainText().to_python(storable(each)) for each in names if isinstance(each, str))
    return Identity(uid, next(filter(None, plain), "")[:LONGEST_NAME])


@contextmanager
def _any_fault_is_nonsense() -> Iterator[None]:
    """allauth takes the shape of an answer on trust, so a wrong one can raise anything."""
    try:
        yield
    except (ProviderError, DatabaseError):
        raise
    except Exception as error:
        kind = type(error.__cause__ or error).__name__
        raise ProviderError(Trouble.NONSENSE, f"its answer could not be used ({kind})") from None


def _client(request: HttpRequest, provider: Provider) -> "_Discord | _OpenID":
    kind = _Discord if provider.slug == "discord" else _OpenID
    app = SocialApp(
        provider=kind.id,
        provider_id=provider.slug,
        name=provider.name,
        client_id=provider.client_id,
        secret=provider.secret,
        settings={
            "scope": kind.scope,
            "oauth_pkce_enabled": True,
            "server_url": provider.issuer + DISCOVERY,
        },
    )
    return kind(request, app)


class _Redirects(OAuth2Client):  # type: ignore[misc]
    def get_redirect_url(self, authorization_url: str, *args: Any) -> str:
        """The provider's address may have a query of its own."""
        query = super().get_redirect_url("", *args).removeprefix("?")
        return f"{authorization_url}{'&' if '?' in authorization_url else '?'}{query}"


class _Calls:
    """allauth would look for the provider in the database, and for the callback in its own URLs."""

    client_class = _Redirects
    provider: Any

    def get_provider(self) -> Any:
        return self.provider

    def get_callback_url(self, request: HttpRequest, app: SocialApp) -> str:
        return links.full_url(request, reverse("provider_callback", args=[app.provider_id]))


class _DiscordCalls(_Calls, DiscordOAuth2Adapter):  # type: ignore[misc]
    pass


class _OpenIDCalls(_Calls, OpenIDConnectOAuth2Adapter):  # type: ignore[misc]
    @property
    def basic_auth(self) -> bool:
        """It is the standard's default, for a provider that lists no methods."""
        lists_none = "token_endpoint_auth_methods_supported" not in self.openid_config
        return lists_none or bool(super().basic_auth)

    def complete_login(self, request: HttpRequest, app: SocialApp, *args: Any, **more: Any) -> Any:
        app.settings["fetch_userinfo"] = "userinfo_endpoint" in self.openid_config
        return super().complete_login(request, app, *args, **more)


class _Client:
    def get_oauth2_adapter(self, request: HttpRequest) -> Any:
        calls = super().get_oauth2_adapter(request)  # type: ignore[misc]
        calls.provider = self
        return calls

    # Whatever else the provider says of a person, their email address included, is never read.

    def extract_common_fields(self, data: Any) -> dict[str, Any]:
        return {}

    def extract_email_addresses(self, data: Any) -> list[Any]:
        return []


class _Discord(_Client, DiscordProvider):  # type: ignore[misc]
    oauth2_adapter_class = _DiscordCalls
    scope = ["identify"]

    def asks(self, trip: dict[str, Any]) -> dict[str, str]:
        # Discord cannot be made to ask for a password, only for approval.
        return {"prompt": "consent"} if trip["afresh"] else {}

    def read(self, user: dict[str, Any], trip: dict[str, Any]) -> tuple[object, list[object]]:
        return user["id"], [user.get("global_name"), user.get("username")]


class _OpenID(_Client, OpenIDConnectProvider):  # type: ignore[misc]
    oauth2_adapter_class = _OpenIDCalls
    scope = ["openid", "profile"]

    def asks(self, trip: dict[str, Any]) -> dict[str, str]:
        afresh = {"prompt": "login", "max_age": "0"} if trip["afresh"] else {}
        return {"nonce": trip["nonce"], **afresh}

    def read(self, data: dict[str, Any], trip: dict[str, Any]) -> tuple[object, list[object]]:
        token = data["id_token"]
        claims = token | data.get("userinfo", {})
        if token.get("nonce") != trip["nonce"] or claims["sub"] != token["sub"]:
            raise ProviderError(Trouble.NONSENSE, "its ID token is for another sign-in")
        asked_at = trip["afresh"]
        if asked_at and token.get("auth_time", asked_at) < asked_at - CLOCK_SLACK_SECONDS:
            raise ProviderError(Trouble.NOT_AFRESH, "it did not ask the member to sign in again")
        names = [claims.get(each) for each in ("preferred_username", "nickname", "name")]
        # Some give an email address as the name, and a nickname is public.
        return token["sub"], [each for each in names if "@" not in str(each)[1:]]
