"""Play one story twice, differing only in what the viewers may not know, and compare."""

import difflib
import hashlib
import io
from datetime import timedelta
from itertools import chain
from types import SimpleNamespace

from django.core import mail
from django.core.cache import cache
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import TestCase
from django.utils import timezone
from PIL import Image

from games.api.models import Token
from games.services.hosting import staffing
from games.services.notices import reminders
from mafia_site import outbox
from mafia_site.accounts.models import User
from mafia_site.notifications import preferences
from tests.secrecy import rules
from tests.secrecy.looking import TOKENS, Scene, token_of, undone
from tests.secrecy.outputs import LOG, PHONES
from tests.secrecy.samples import WHISPER
from tests.table import PROFILE, START, Member, open_signups, start_game

# No name here is a role's, so that a role's name in a page is never an accident.
NAMES = ["Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Io", "Jo", "Kit", "Lu", "Max", "Ned"]
NAMES += ["Oz"]
OTHERS = ["Mod", "Member", "Staff", "Elsewhere", "Former", "Newcomer"]
ADDRESS = {"slug": "thelongnight", "invitation": "an-invitation"}


def enrol():
    """Ahead of both games: PostgreSQL would not give the same ids twice."""
    for name in [*NAMES, *OTHERS]:
        email, is_staff = f"{name.lower()}@example.org", name in ("Mod", "Staff")
        user = User.objects.create_user(name, email=email, is_staff=is_staff, **PROFILE)
        preferences.set_calendar(user, on=True)
        digest = hashlib.sha256(token_of(user).encode()).hexdigest()
        Token.objects.create(user=user, name="A tool", digest=digest)


class World:
    """One telling of a story. The story calls its seats by the parts that they play in the first.

    `seat.medic` sits in the same place in both games, and `role.medic` is whoever has that role.
    """

    def __init__(self, clock, viewers=(), *, is_twin=False):
        self.clock, self.viewers, self.is_twin = clock, set(viewers), is_twin
        self.people, self.table = {}, None
        self.pictures = ["no-such-picture"]  # the first is the public one

    def varies(self, *known_to):
        """Whether to tell this secret the other way: in the twin, if no viewer may know it."""
        return self.is_twin and not self.viewers & set(known_to)

    def deal(self, parts, swaps, setup, **settings):
        """`swaps` are pairs of parts that change seats, and who else would know of it."""
        first = dict(zip(parts, NAMES, strict=False))
        names = dict(first)
        for one, other, known_to in swaps:
            if self.varies(one, other, *known_to):
                names[one], names[other] = names[other], names[one]
        cast = {names[part]: parts[part] for part in sorted(parts, key=names.get)}
        secret = "another secret" if self.is_twin else "one secret"
        table = start_game(self.clock, cast, setup, **{"secret": secret, **ADDRESS, **settings})
        self.gather(table, {part: table.players[name] for part, name in first.items()})
        self.seat = SimpleNamespace(**self.people)
        self.role = SimpleNamespace(**{part: table.players[name] for part, name in names.items()})
        return table

    def gather(self, table, players):
        self.table = table
        self.people = {"visitor": table.member(), **players}
        self.people |= {name.lower(): table.member(name) for name in OTHERS}
        open_signups(self.clock, host="Elsewhere", slug="elsewhere", title="Another game")
        self.switch_on_phones()

    def switch_on_phones(self):
        for who in self.viewers & self.people.keys():
            if user := self.people[who].user:
                PHONES.switch_on(user)

    def lose_a_moderator(self):
        staffing.add(self.table.mod.viewer, self.people["former"].user)
        staffing.remove(self.people["former"].viewer, self.people["former"].user)

    def share_picture(self, member, channel=None, *, really=True):
        """Viewers ask for it by name in both games, even in one where it was never uploaded."""
        content = io.BytesIO()
        first, second = (Image.new("RGB", (4, 4), colour) for colour in ("teal", "red"))
        first.save(content, "GIF", save_all=True, append_images=[second])

        def upload():
            file = SimpleUploadedFile("picture.gif", content.getvalue())
            path = member.channel(channel) if channel else ""
            return member.submits(f"{path}upload/", picture=file).json()["text"]

        if really:
            member.posts(text := upload(), channel)
        else:
            with undone():
                text = upload()
        name = text.rpartition(":")[2].rstrip(")")
        self.pictures = [*self.pictures, name] if channel else [name, *self.pictures[1:]]

    def keep_notes(self, member):
        member.submits("notes/1/", text=WHISPER, read=2)
        member.submits("posts/1/bookmark/")
        member.submits("read/", number=2)

    def remind(self):
        self.clock.run_to(self.table.phase.deadline - timedelta(hours=1))
        reminders.send_due()

    def scene(self, who):
        member = self.people[who] if isinstance(who, str) else who
        watcher = Member().at(self.table)
        watcher.user, cookies = member.user, watcher.client.cookies
        cookies.load({name: each.value for name, each in member.client.cookies.items()})
        cookies["csrftoken"] = "c" * 32
        cookies.pop("messages", None)
        watcher.client.raise_request_exception = False
        return Scene(self.table, watcher, self.pictures)

    def until(self, story, moment):
        assert moment in story(self), f"The story never comes to {moment}."
        return self


def accepted(words):
    """A story's order or ballot was taken. Were it refused, the two games might not differ."""
    assert words == "", words


def _committed(moments):
    """A story is played in one transaction, so what waits for a commit is run at each moment."""
    while True:
        with TestCase.captureOnCommitCallbacks(execute=True):
            moment = next(moments, None)
        if moment is None:
            return
        yield moment


def record(story, world, look):
    """What each viewer saw at each moment, the rules that it broke, and how the game stood."""
    seen, faults, pages, secrets = {}, [], {}, []
    world.clock.move_to(START)
    mail.outbox = []
    cache.clear()
    PHONES.clear()
    LOG.take()
    with undone():
        TOKENS.seed("the start")
        for moment in _committed(story(world)):
            world.switch_on_phones()
            outbox.run_due()
            # The shared copy of the game has just served someone who knows everything.
            world.table.mod.get()
            logged = LOG.take()
            game = world.table.game
            holders = list(game.seats.values_list("tenures__user", flat=True).order_by("number"))
            secrets.append((game.stored_state, holders, [*game.posts.values_list("source")]))
            for who in sorted(world.viewers):
                scene = world.scene(who)
                found = scene.glance(pages.get(who)) | look(scene, who, moment)
                # Whoever reads the log may know nothing, so it is held to every viewer's standard.
                found["log"] = [*logged, *LOG.take()]
                faults += [f"{moment}: {fault}" for fault in rules.told_by(found["log"], scene)]
                pages[who] = found["page"]
                seen |= {(who, moment, label): each for label, each in found.items()}
                faults += [f"{who}, {moment}: {fault}" for fault in scene.faults]
            TOKENS.seed(f"{moment} {timezone.now()}")
    return seen, faults, secrets


def leaks(clock, story, viewers, look=lambda scene, who, moment: {}):
    """Each way in which these viewers can tell the two games apart, or a reply breaks a rule."""
    return leaks_to_groups(clock, story, [viewers], look)


def leaks_to_groups(clock, story, groups, look):
    """Each group has a twin of its own, which differs in all that its viewers may not know."""
    first, found, secrets = record(story, World(clock, chain(*groups)), look)
    for viewers in groups:
        twin, faults, others = record(story, World(clock, viewers, is_twin=True), look)
        assert all(a != b for a, b in zip(secrets, others, strict=True)), "The games must differ."
        theirs = {key: each for key, each in first.items() if key[0] in viewers}
        found = [*differences(theirs, twin), *found, *faults]
    return list(dict.fromkeys(found))


def differences(first, second):
    for key in first | second:
        if first.get(key) != second.get(key):
            sides = (
                str(each.get(key)).replace("><", ">\n<").split("\n") for each in (first, second)
            )
            changed = [line[:200] for line in difflib.unified_diff(*sides, n=0, lineterm="")]
            yield "\n    ".join([f"{key} differs:", *changed[2:14]])


def assert_none(found):
    assert not found, f"{len(found)} found. The first are:\n" + "\n".join(found[:12])
