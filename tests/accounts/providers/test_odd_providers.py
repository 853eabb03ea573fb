"""A provider on loopback that answers as each test tells it to, well or badly."""

import json
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

import jwt
import pytest

from mafia_site.accounts.models import User
from mafia_site.accounts.providers import calling
from mafia_site.accounts.providers.configured import DISCOVERY
from tests.accounts.providers import town_hall
from tests.accounts.providers.town_hall import CALLBACK, CONFIRM, REGISTER, START, destination
from tests.system.running import free_port
from tests.table import words

SILENT, NONSENSE = "Town Hall is not answering", "answer from Town Hall made no sense"


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.heard.append(self.headers)
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        answer = self.server.answers[self.path]
        with suppress(OSError):
            if callable(answer):
                return answer(self)
            status, body = answer if isinstance(answer, tuple) else (200, answer)
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            self.wfile.write(body if isinstance(body, bytes) else json.dumps(body).encode())
        return None

    do_POST = do_GET

    def log_message(self, *_):
        pass


class OddProvider(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.over, self.heard = threading.Event(), []
        self.discovery = {"issuer": self.url, "jwks_uri": f"{self.url}/keys"} | {
            f"{name}_endpoint": f"{self.url}/{name}"
            for name in ("authorization", "token", "userinfo")
        }
        self.answers = {DISCOVERY: self.discovery, "/userinfo": {"sub": "7", "name": "Bram"}}

    def round_trip(self, client, path=START, **claims):
        asked = dict(parse_qsl(urlsplit(destination(client.post(path))).query))
        usual = {"iss": self.url, "aud": "mafia", "sub": "7", "nonce": asked["nonce"]}
        token = jwt.encode(usual | {"exp": time.time() + 60} | claims, "k" * 32)
        self.answers.setdefault("/token", {"access_token": "a-token"})
        if self.answers["/token"] == {"access_token": "a-token"}:
            self.answers["/token"]["id_token"] = token
        page = client.get(CALLBACK, {"state": asked["state"], "code": "a-code"}, follow=True)
        del self.answers["/token"]
        return page


@pytest.fixture
def odd(settings):
    with OddProvider() as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        settings.SIGN_IN_PROVIDERS = town_hall.at(server.url)
        yield server
        server.over.set()
        server.shutdown()


def hang(handler):
    handler.server.over.wait()


def trickle(handler):
    handler.wfile.write(b"HTTP/1.0 200 OK\r\nX-Wait: ")
    while not handler.server.over.wait(0.01):
        handler.wfile.write(b".")


def test_a_provider_that_is_down_is_named(client, settings):
    settings.SIGN_IN_PROVIDERS = town_hall.at(f"http://127.0.0.1:{free_port()}")

    assert SILENT in words(client.post(START))


@pytest.mark.slow
@pytest.mark.parametrize("answer", [hang, trickle])
def test_a_provider_that_hangs_is_given_up_on(client, odd, settings, answer):
    settings.SOCIALACCOUNT_REQUESTS_TIMEOUT = 0.5
    odd.answers["/token"] = answer

    assert SILENT in words(odd.round_trip(client))


@pytest.mark.slow
def test_calls_that_never_end_do_not_pile_up(client, odd, settings):
    settings.SOCIALACCOUNT_REQUESTS_TIMEOUT = 0.15
    odd.answers[DISCOVERY] = trickle

    for _ in range(calling.MOST_CALLS + 3):
        assert SILENT in words(client.post(START))
    assert len(odd.heard) <= calling.MOST_CALLS


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        ((503, b""), SILENT),
        ((404, b""), "Town Hall refused"),
        (b"<html>Welcome", NONSENSE),
        ([], NONSENSE),
        ({}, NONSENSE),
        (b" " * 2**21, NONSENSE),
        ({"token_endpoint": "", "authorization_endpoint": "javascript:alert(1)"}, NONSENSE),
        ({"token_endpoint": "", "authorization_endpoint": "http://id.example.org/"}, NONSENSE),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_discovery_document_sends_nobody_anywhere(client, odd, answer, said):
    odd.answers[DISCOVERY] = answer

    page = client.post(START)

    assert said in words(page)
    assert "Refresh" not in page


@pytest.mark.parametrize(
    ("answers", "claims"),
    [
        ({"/token": {"refresh_token": "a-token"}}, {}),
        ({"/token": {"access_token": "a-token", "scope": "with no ID token"}}, {}),
        ({"/token": {"access_token": "a-token", "id_token": "a-token"}}, {}),
        ({"/userinfo": ["a-token"]}, {}),
        ({"/userinfo": {"sub": None}}, {"sub": None}),
        ({"/userinfo": {"sub": "\0"}}, {"sub": "\0"}),
        ({"/userinfo": {"sub": "7" * 300}}, {"sub": "7" * 300}),
        ({}, {"sub": "8"}),
        ({}, {"aud": "another site"}),
        ({}, {"iss": "https://another.example"}),
        ({}, {"nonce": "another sign-in's"}),
        ({}, {"exp": 1}),
    ],
)
def test_a_wrong_answer_signs_nobody_in_and_logs_no_token(client, odd, caplog, answers, claims):
    odd.answers |= answers

    assert NONSENSE in words(odd.round_trip(client, **claims))
    assert "out of date" in words(client.post(REGISTER, {"username": "Bram"}))
    assert "Signing in with Town Hall failed" in caplog.text
    assert not any(secret in caplog.text for secret in ("a-token", "a-code", "eyJ"))


def test_the_secret_is_sent_over_no_other_scheme(client, odd, caplog):
    odd.discovery["token_endpoint"] = odd.url.replace("http", "ftp")

    assert NONSENSE in words(odd.round_trip(client))
    assert "not https" in caplog.text


def test_a_provider_with_only_what_the_standard_requires_works(client, odd):
    del odd.discovery["userinfo_endpoint"]
    odd.discovery["authorization_endpoint"] += "?policy=town"

    assert "?policy=town&client_id=mafia" in destination(client.post(START))
    assert "Choose your nickname" in words(odd.round_trip(client))
    assert odd.heard[-1]["Authorization"].startswith("Basic ")


def test_a_name_stays_text_and_an_email_address_is_not_suggested(client, odd):
    odd.answers["/userinfo"] |= {"preferred_username": "bram@example.org", "name": "<b>B\0\ud800"}

    page = odd.round_trip(client)

    assert 'value="&lt;b&gt;B' in page.text
    assert "bram@" not in page.text


def test_a_provider_that_did_not_ask_afresh_confirms_nothing(client, odd):
    odd.round_trip(client)
    client.post(REGISTER, {"username": "Bram"})

    page = odd.round_trip(client, CONFIRM, auth_time=time.time() - 3600)
    client.post("/accounts/data/delete/")

    assert "did not ask you to sign in again" in words(page)
    assert User.objects.named("Bram").exists()


def test_sign_ins_through_a_provider_share_the_limit_on_sign_ins(client, odd, settings):
    settings.ACCOUNT_RATE_LIMITS = settings.ACCOUNT_RATE_LIMITS | {"login": "2/m/ip"}
    client.post("/accounts/login/")

    assert [client.post(START).status_code for _ in range(2)] == [200, 429]
