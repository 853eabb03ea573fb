"""One viewer looks at the site, and everything that comes back is written down.

Only the published hash is masked. Tokens need no mask, since `conftest.py` draws them from
`TOKENS`, which is seeded alike in both games; so the counters in a signed token are compared too.
"""

import io
import math
import random
import zipfile
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass, field
from functools import cached_property

from django.core import mail
from django.core.cache import cache
from django.db import connection, transaction
from django.utils.http import urlencode

from games import access, engine
from games.models import THREAD, line_of
from games.selectors.moderating import log
from mafia_site.accounts.models import User
from tests import polling, staleness
from tests.secrecy import rules
from tests.secrecy.outputs import PHONES
from tests.secrecy.routes import API, routes
from tests.table import HTMX

TOKENS = random.Random()
WRITES = ("INSERT", "UPDATE", "DELETE", "REPLACE")


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


@dataclass(frozen=True)
class Reply:
    method: str
    address: str
    status: int
    headers: dict
    body: str
    writes: list = field(compare=False)

    def __str__(self):
        headers = "".join(f"{name}: {value}\n" for name, value in self.headers.items())
        return f"{self.status}\n{headers}\n{self.body}"


class Scene:
    """A game at one moment, and someone who looks at it. No look leaves a trace."""

    def __init__(self, table, member, pictures):
        self.pictures = pictures
        self.member, self.game, self.url = member, table.game, table.url
        self.viewer = access.identify(self.game, member.user)
        self.slug, self.seats = self.game.slug, list(self.game.roster) or ["1"]
        self.serial = self.game.phase.serial if self.game.phase else 0
        self.seen = log.mark(self.viewer) if self.game.phase else ""
        self.kill = "attack" if "attack" in self.game.setup.abilities else "kill"
        self.forbidden_words = rules.telling_words(self.game.setup)
        self.faults = []

    @cached_property
    def handles(self):
        """Of every channel that there could be, whoever is in it, and of two private lines."""
        own = self.viewer.seat.key if self.viewer.seat else self.seats[0]
        keys = [*self.game.setup.channels, *map(line_of, dict.fromkeys([own, self.seats[-1]]))]
        hosted = [key for key, channel in self.game.setup.channels.items() if channel.hosted]
        keys += [f"{key}:{seat}" for key in hosted for seat in self.seats[:3]]
        keys += [engine.GRAVEYARD] if "graveyard" in self.game.options else []
        if self.game.allows_whispers:  # as in the story that has side channels
            keys += ["@spectators", "@informed", "@room:1", "@pair:1:0", "@whisper:1:2"]
        return [access.channel_handle(self.game, key) for key in keys]

    @cached_property
    def last_post(self):
        return self.game.posts.filter(channel=THREAD).count()

    @cached_property
    def accounts(self):
        named = User.objects.filter(username__in=["Ada", "Bo", "Hal"])
        return list(named.order_by("pk").values_list("pk", flat=True))

    @cached_property
    def account(self):
        """Whose links the viewer holds. A visitor has a member's."""
        return self.member.user or User.objects.named("Member").get()

    @property
    def bearer(self):
        user = self.member.user
        return {"Authorization": f"Bearer {token_of(user)}"} if user else {}

    @property
    def poll_from_the_start(self):
        window = {"first": 1, "last": 1, "version": 0, "follows": 1}
        return {"audience": self.viewer.audience, "started": "yes", **window}

    def ask(self, method, address, data=None, *, htmx=False):
        client, writes = self.member.client, []

        def note(execute, sql, *rest):
            if sql.lstrip().upper().startswith(WRITES):
                writes.append(sql)
            return execute(sql, *rest)

        cookies = deepcopy(client.cookies)
        TOKENS.seed("a request")
        with undone(), connection.execute_wrapper(note):
            send = client.get if method == "GET" else client.post
            options = {"headers": HTMX if htmx else {}}
            if address.startswith(API):
                options = {"headers": self.bearer}
                options |= {} if method == "GET" else {"content_type": "application/json"}
            response = send(address, data or {}, **options)
            content = _unzipped(response.getvalue())
        client.cookies = cookies
        if method == "POST":
            cache.clear()  # of rate limits
        body = content.decode(errors="backslashreplace").replace(self.game.secret_hash, "HASH")
        headers = {**response.headers, "Set-Cookie": response.cookies.output(header="")}
        reply = Reply(method, address, response.status_code, headers, body, writes)
        self.faults += [f"{method} {address} {data or ''}: {f}" for f in rules.broken(reply, self)]
        return reply

    def glance(self, earlier_page=None):
        """The game page; the poll of the one left open since the last look; and every notice."""
        seen = {"page": self.ask("GET", self.url)}
        if earlier_page and (poll := polling.poll_of(earlier_page.body)):
            seen["short cut"] = answer = polling.short_cut(*poll)
            if answer != polling.QUIET:
                seen["poll"] = self.ask("GET", *poll, htmx=True)
        if user := self.member.user:
            seen["perspective"] = self.ask("GET", f"{API}v1/games/{self.slug}/perspective")
            seen["notices"] = list(user.notices.values_list("text", "path", "read", "created_at"))
            seen["mail"] = [_letter(each) for each in mail.outbox if user.email in each.to]
            seen["pushes"] = PHONES.of(user)
        return seen

    def requests(self, route, *, whole=False):
        """Short of `whole`: fewer queries, one form to a private channel, most of them by htmx."""
        queries, forms = route.queries(self), route.forms(self)
        addresses = route.addresses(self, whole=whole)
        if not whole:
            in_a_channel = "handle" in route.parameters
            queries = queries[: 2 if in_a_channel else 5]
            forms = forms[:1] if in_a_channel else forms
            addresses = addresses[:1] if route.is_for_moderators else addresses
        for address in addresses:
            for query in queries:
                yield "GET", address, query, False
                if whole and not route.is_api:
                    yield "GET", address, query, True
            for number, form in enumerate(forms):
                yield "POST", address, form, True
                if not route.is_api and (whole or (number == 0 and address == addresses[0])):
                    yield "POST", address, form, False

    def sweep(self, wanted=lambda route, method: True, *, whole=False):
        requests = (
            (route, each) for route in routes() for each in self.requests(route, whole=whole)
        )
        return self._replies(each for route, each in requests if wanted(route, each[0]))

    def sample(self, seed, one_in):
        """Of every route, at least one of all its requests."""
        dice, drawn = random.Random(seed), []
        for route in routes():
            requests = list(self.requests(route, whole=True))
            drawn += dice.sample(requests, math.ceil(len(requests) / one_in))
        return self._replies(drawn)

    @staleness.unchecked()  # A glance has checked it.
    def _replies(self, requests):
        seen = {}
        for method, address, data, htmx in requests:
            label = f"{'htmx ' * htmx}{method} {address} {urlencode(data, doseq=True)}"
            seen[label] = self.ask(method, address, data, htmx=htmx)
        assert seen
        return seen


def token_of(user):
    return f"token-of-{user.username}"


def _unzipped(content):
    if not content.startswith(b"PK"):
        return content
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return b"\n".join(name.encode() + b"\n" + archive.read(name) for name in archive.namelist())


def _letter(message):
    headers = {name: text for name, text in message.extra_headers.items() if name != "Message-ID"}
    return message.subject, message.body, getattr(message, "alternatives", []), headers
