"""nginx with TLS, two web servers, two sets of beat and workers, PostgreSQL and Redis."""

import json
import re
import signal
from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from tests.system.proxy import Browser, Proxy
from tests.system.running import Site, wait_for
from tests.system.servers import Redis

pytestmark = pytest.mark.soak

TOKEN = "a-token-of-enough-length"
PASSWORD = "a quiet harbour"


@pytest.fixture(scope="module")
def stack(tmp_path_factory, postgres):
    folder = tmp_path_factory.mktemp
    proxy = Proxy(folder("proxy"))
    with ExitStack() as running:
        variables = {
            "DATABASE_URL": postgres.new_database(),
            "REDIS_URL": running.enter_context(Redis(folder("redis"))).url,
            "MAFIA_DATA_DIR": str(folder("data")),
            "MAFIA_SITE_URL": proxy.url,
            "MAFIA_METRICS_TOKEN": TOKEN,
            "MAFIA_LOG_FORMAT": "json",
        }
        parts = [running.enter_context(Site(folder("part"), **variables)) for _ in range(4)]
        webs, workers = parts[:2], parts[2:]
        assert parts[0].run("migrate").returncode == 0
        for web, worker in zip(webs, workers, strict=True):
            web.launch("web")
            worker.launch("beat", "clock", "jobs")
        for part in parts:
            part.started()
        wait_for(lambda: all(web.is_healthy() for web in webs), "a healthy site")
        running.enter_context(proxy.in_front_of(*(web.port for web in webs)))
        yield SimpleNamespace(proxy=proxy, webs=webs, workers=workers)


def scrape(web):
    return web.get("/metrics", Authorization=f"Bearer {TOKEN}").body.decode()


def test_a_member_registers_signs_in_and_posts(stack):
    first, ada = Browser(stack.proxy), Browser(stack.proxy)
    first.get("/accounts/signup/")
    first.post("/accounts/signup/", {"username": "Ada", "password1": PASSWORD})
    ada.get("/accounts/login/")
    ada.post("/accounts/login/", {"login": "Ada", "password": PASSWORD})
    assert ada.get("/accounts/security/").text.count("A browser") == 2

    page = ada.post("/setups/classic/practice/", {})
    game = page.url.removeprefix(ada.url)
    form = re.search(r'<form[^>]*action="[^"]*/send/.*?</form>', page.text, re.S)[0]
    hidden = dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', form))
    ada.post(re.search(r'action="([^"#]+)', form)[1], hidden | {"text": "*Through* the proxy"})

    assert "<em>Through</em> the proxy" in first.get(game).text
    assert {
        each.name for each in ada.cookies if each.secure and each.has_nonstandard_attr("HttpOnly")
    } >= {
        "__Host-sessionid",
        "__Host-csrftoken",
    }
    assert "max-age" in page.headers["Strict-Transport-Security"]
    assert "default-src 'self'" in page.headers["Content-Security-Policy"]


def test_static_files_come_from_either_web_server(stack):
    visitor = Browser(stack.proxy)
    sheet = re.search(r"/static/css/base\.\w+\.css", visitor.get("/").text)[0]

    assert [visitor.get(sheet).status for _ in range(2)] == [200, 200]


def test_a_limit_holds_across_web_servers_whatever_address_is_claimed(stack):
    visitor = Browser(stack.proxy)
    visitor.get("/accounts/login/")

    def guess(number):
        claim = dict.fromkeys(
            ["X-Forwarded-For", "X_Forwarded_For", "X-Real-IP"], f"192.0.2.{number}"
        )
        return visitor.post("/accounts/recover/no-such-link/", {}, claim).status

    assert [guess(number) for number in range(22)] == [404] * 20 + [429] * 2


def test_metrics_add_up_across_web_servers_and_stay_behind_the_proxy(stack):
    visitor = Browser(stack.proxy)
    for _ in range(6):
        visitor.get("/how-to-play/")

    for web in stack.webs:
        assert 'mafia_requests_total{route="/how-to-play/",status="2xx"} 6.0' in scrape(web)
    assert visitor.get("/metrics", {"Authorization": f"Bearer {TOKEN}"}).status == 404


def test_plain_http_is_sent_to_the_public_address(stack):
    assert stack.webs[0].get("/archive/").headers["Location"] == f"{stack.proxy.url}/archive/"


def test_two_of_each_worker_play_a_game_to_its_end_and_log_no_trouble(stack):
    assert stack.webs[0].practice("--wait")

    assert ["Traceback" in part.output or "ERROR" in part.output for part in stack.workers] == [
        False,
        False,
    ]


def test_a_worker_that_dies_is_started_again_and_logged_as_json(stack):
    worker = stack.workers[0]
    worker.processes()[1].send_signal(signal.SIGKILL)
    wait_for(lambda: "starting it again" in worker.output, "the log")
    wait_for(lambda: len(worker.processes()) == 4, "a new process")

    assert json.loads(worker.output.splitlines()[-1])["level"] == "ERROR"
