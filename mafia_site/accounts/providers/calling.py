"""Calls to a provider, each of which ends in time whatever the provider does.

A socket's time-out covers neither looking up a name nor a reply that trickles in. So a call runs in
a thread of its own, and the web thread stops waiting for it.
"""

from concurrent.futures import Future
from functools import cache
from io import BytesIO
from threading import Semaphore, Thread
from typing import Any
from urllib.parse import urlsplit

import requests
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from django.conf import settings

from mafia_site.accounts.providers.answers import ProviderError, Trouble, standard_error_in
from mafia_site.accounts.providers.configured import is_private_line

MOST_BYTES = 2**20
MOST_CALLS = 8  # to one host at a time, those that nobody waits for any longer included


class Adapter(DefaultSocialAccountAdapter):  # type: ignore[misc]
    def get_requests_session(self) -> requests.Session:
        return _Session()


class _Session(requests.Session):
    def request(self, method: Any, url: Any, *args: Any, **options: Any) -> requests.Response:
        seconds, host = settings.SOCIALACCOUNT_REQUESTS_TIMEOUT, urlsplit(url).netloc
        options |= {"timeout": seconds, "stream": True, "hooks": {"response": _read}}
        options["allow_redirects"] = method == "GET"  # A POST holds the client's secret.
        if host == "discord.com":  # Its API may block a client that does not name itself so.
            self.headers["User-Agent"] = f"DiscordBot ({settings.SITE_URL or 'mafia-site'}, 1)"
        send, places = super().request, _places(host)
        reply: Future[requests.Response] = Future()

        def call() -> None:
            try:
                reply.set_result(send(method, url, *args, **options))
            except Exception as error:
                reply.set_exception(error)
            finally:
                places.release()

        if not places.acquire(blocking=False):
            raise ProviderError(Trouble.SILENT, f"{host} has left {MOST_CALLS} calls unanswered")
        Thread(target=call, name="provider", daemon=True).start()
        try:
            return reply.result(seconds)
        except (TimeoutError, requests.Timeout):
            raise ProviderError(Trouble.SILENT, f"{host} did not answer in {seconds} s") from None
        except requests.ConnectionError as error:
            detail = f"{host} could not be reached ({type(error).__name__})"
            raise ProviderError(Trouble.SILENT, detail) from None

    def send(self, request: requests.PreparedRequest, **options: Any) -> requests.Response:
        # It is TLS that vouches for an ID token, since allauth then checks no signature.
        if not is_private_line(request.url or ""):
            raise ProviderError(Trouble.NONSENSE, "it names an address that is not https")
        return super().send(request, **options)


@cache
def _places(host: str) -> Semaphore:
    return Semaphore(MOST_CALLS)


def _read(response: requests.Response, **_options: Any) -> None:
    with response.raw as stream:
        body = stream.read(MOST_BYTES + 1, decode_content=True)
    response.raw, status = BytesIO(body), response.status_code
    url = urlsplit(response.url)
    said = f"{url.netloc}{url.path} answered {status}"
    if status >= 500 or status == 429:
        raise ProviderError(Trouble.SILENT, said)
    if status >= 400:
        raise ProviderError(Trouble.REFUSED, f"{said} ({standard_error_in(response.text)})")
    if len(body) > MOST_BYTES:
        raise ProviderError(Trouble.NONSENSE, f"{said} with over {MOST_BYTES} bytes")
