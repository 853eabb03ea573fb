"""What a benchmark can ask of a site's database. Each function takes and gives plain JSON."""

import random
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from urllib.parse import quote

import time_machine
from django.apps import apps
from django.conf import settings
from django.db import transaction
from django.db.models import AutoField
from django.test import Client
from django.utils import timezone
from django.utils.crypto import get_random_string

from benchmarks.seeding import Player, SeededGame, copying, talk
from benchmarks.seeding.playing import DAY, NIGHT, Play, member
from games import access
from games.models import THREAD, Game, Phase, Post, ReadMark, Tenure, WinTally
from games.narration import cards
from games.ratings.models import ALL_TIME, Rating
from games.ratings.services import listing, progress
from games.services.study import notebook
from mafia_site import outbox
from mafia_site.accounts.models import Notice, User

NAMES = "Ada Bram Cleo Dov Edda Finn Gus Hana Ivo Juno Kit Lior Mina Noor Otto".split()  # noqa: SIM905
SPECTATORS = 5


@contextmanager
def _multiplied(times: int, ago: timedelta) -> Iterator[time_machine.Traveller]:
    """Gives a clock in the past. The members and games made on it are then copied."""
    models = [User, Notice, *apps.get_app_config("games").get_models()]
    models.remove(WinTally)  # It has a row for each cast, and not for each game.
    before = copying.marks(model for model in models if isinstance(model._meta.pk, AutoField))
    with time_machine.travel(timezone.now().replace(microsecond=0) - ago, tick=False) as clock:
        yield clock
    outbox.run_due()
    copying.multiply(before, times)


def _cookie(user: User) -> str:
    client, name = Client(), settings.SESSION_COOKIE_NAME
    client.force_login(user)
    secret = get_random_string(32)
    return f"{name}={client.cookies[name].value}; {settings.CSRF_COOKIE_NAME}={secret}"


@transaction.atomic
def mid_game(posts: int, games: int = 1, days: int = 3) -> list[SeededGame]:
    """Fifteen-seat games of Mage Guild Mafia, late in a day. Everyone has read every post."""
    with _multiplied(games, ago=days * (NIGHT + DAY) - timedelta(days=2)) as clock:
        players = [member(name) for name in NAMES]
        play = Play(clock, "mage-guild", member("Moderator"), players)
        for day in range(1, days + 1):
            play.play_night()
            talk.talk(play, until=posts * day // days)
            if day < days:
                play.eliminate(play.speakers()[-1].audience)
        for user in [*players, *(member(f"Spectator {each}") for each in range(SPECTATORS))]:
            viewer = play.viewer(user)
            notebook.mark_read(viewer, viewer.channels[0], posts)
        speakers = [viewer.audience for viewer in play.speakers()]
    return [_described(game, speakers) for game in Game.objects.order_by("pk")]


def _described(game: Game, speakers: list[str]) -> SeededGame:
    marks = game.read_marks.filter(channel=THREAD).select_related("user")
    viewers = [access.identify(game, mark.user) for mark in marks.order_by("user")]
    return SeededGame(
        path=game.get_absolute_url(),
        phase=game.phase.serial,
        posts=game.posts.filter(channel=THREAD).count(),
        living=[seat for seat in game.roster if seat in game.state.living],
        speakers=[
            Player(
                cookie=_cookie(each.user),
                seat=each.audience,
                role=cards.card(game.setup, each.perspective.own.casting).title,
            )
            for each in viewers
            if each.audience in speakers
        ],
        watchers=[_cookie(each.user) for each in viewers if each.audience not in speakers],
    )


def one_behind(posts: int) -> SeededGame:
    """One such game, whose last speaker has read only half of it."""
    (seeded,) = mid_game(posts)
    holder = Tenure.objects.get(seat__number=seeded["speakers"][-1]["seat"]).user
    ReadMark.objects.filter(user=holder, channel=THREAD).update(number=posts // 2 + 10)
    return seeded


@transaction.atomic
def community(games: int) -> str:
    """Five members to a game. Of every 20 games, 14 have ended, 3 run and 3 take sign-ups.

    Gives the cookie of a member who is in two that run, one in sign-ups and two that have ended.
    """
    with _multiplied(games // 20, ago=timedelta(days=10)) as clock:
        regular, *others = [member(f"Member {number}") for number in range(100)]
        for number in range(20):
            clock.shift(timedelta(hours=1))
            host, *players = [others[(5 * number + place) % len(others)] for place in range(8)]
            if number in (0, 1, 14, 15, 17):
                players[0] = regular
            size = 7 if number < 17 else 9
            play = Play(clock, "classic", host, players, title=f"Game {number}", size=size)
            while number < 14 and not play.game.is_over:
                _hunt(play)
    return _cookie(regular)


def _hunt(play: Play) -> None:
    """One phase of a game that the town never gets wrong."""
    if play.game.phase.kind == "night":
        play.play_night()
    else:
        mafia = (each for each in play.speakers() if each.perspective.own.casting.team == "mafia")
        play.eliminate(next(mafia).audience)


@transaction.atomic
def league(members: int) -> dict[str, object]:
    """Everyone is rated, and one in five has won just one game. Gives a cookie and some pages."""
    dice = random.Random(1)
    names = [f"{NAMES[number % 5]} {dice.getrandbits(40):010x}" for number in range(members)]
    users = User.objects.bulk_create(User(username=name, name_key=name.lower()) for name in names)
    points = [dice.gauss(1500, 120) if dice.random() > 0.2 else 1527 for _ in users]
    ratings = [
        Rating(edition=1, season=ALL_TIME, user=user, mu=mu, sigma=90, played=9, won=4)
        for user, mu in zip(users, points, strict=True)
    ]
    with progress.locked():
        for start in range(0, members, 500):
            listing.store(1, ratings[start : start + 500])
    deep = members * 4 // 5
    position, name = sorted(each.position for each in ratings)[deep], sorted(names)[deep].lower()
    last = sorted(each for each in names if each.startswith("Bram"))[-51].lower()
    pages = {
        "The leaderboard": "/leaderboard/",
        "A deep page of the leaderboard": f"/leaderboard/?after={position}",
        "The member list": "/members/",
        "A deep page of the member list": f"/members/?after={quote(name)}",
        "A search of the member list": "/members/?q=DOV",
        "A deep page of a search": f"/members/?q=bram&after={quote(last)}",
    }
    return {"cookie": _cookie(min(ratings, key=lambda each: each.mu).user), "pages": pages}


def end_days(after: float) -> float:
    """As if time had run on, and so with no word to anyone. Gives the deadline."""
    deadline = timezone.now() + timedelta(seconds=after)
    Phase.objects.filter(status=Phase.Status.OPEN).update(deadline=deadline, due_at=deadline)
    return deadline.timestamp()


def closed_since(moment: float) -> list[float]:
    """For each phase that has closed since then, how many seconds later its close began."""
    times = Phase.objects.exclude(published_at=None).values_list("published_at", flat=True)
    return [late for each in times if (late := each.timestamp() - moment) >= 0]


def last_page() -> list[tuple[str, str]]:
    """The author and text of the first game's last fifty posts."""
    posts = Post.objects.filter(game=Game.objects.earliest("pk"), kind=Post.Kind.PLAYER)
    return list(posts.order_by("-number").values_list("seat__name", "source")[:50])[::-1]


def census() -> dict[str, int]:
    written = Post.objects.filter(kind=Post.Kind.PLAYER)
    return {
        "members": User.objects.count(),
        "games": Game.objects.count(),
        "posts": written.count(),
        "votes": written.exclude(ballot="").count(),
    }
