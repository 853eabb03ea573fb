"""What the drill does in the site's database, through `Stack.backstage`."""

import random
import time
from datetime import time as time_of_day
from datetime import timedelta

from django.db import connection, transaction
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from games import access, engine, serialising, setups
from games.models import THREAD, Break, Game, Heartbeat, Phase, Post, Signup
from games.selectors.hosting import profiles
from games.services.hosting import new_games, signups, starting
from games.services.locking import lock
from games.services.moderating import rulings
from games.services.play import bots
from games.services.thread import new_posts, pictures
from games.setups.stopwatch import Stopwatch
from mafia_site.accounts import standing
from mafia_site.accounts.models import User
from mafia_site.outbox.models import Job

SEATS = {"starcraft": 8, "mage-guild": 15}
MODERATOR = "Mod"
AT_EIGHT = {"deadline_time": time_of_day(20)}

# The site forgets a job once it is done, so the drill has the database note when each letter left
# the outbox. That is what tells a letter dropped as stale from one that was lost.
JOURNAL = {
    "sqlite": [
        "CREATE TABLE drill_journal (payload text, at real)",
        """CREATE TRIGGER drill AFTER DELETE ON outbox_job WHEN old.kind = 'letter' BEGIN
        INSERT INTO drill_journal VALUES (old.payload, (julianday('now') - 2440587.5) * 86400);
        END""",
    ],
    "postgresql": [
        "CREATE TABLE drill_journal (payload text, at float8)",
        """CREATE FUNCTION drill() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
        INSERT INTO drill_journal VALUES (old.payload::text, extract(epoch FROM clock_timestamp()));
        RETURN NULL; END $$""",
        """CREATE TRIGGER drill AFTER DELETE ON outbox_job FOR EACH ROW
        WHEN (old.kind = 'letter') EXECUTE FUNCTION drill()""",
    ],
}


def keep_journal():
    with connection.cursor() as cursor:
        for statement in JOURNAL[connection.vendor]:
            cursor.execute(statement)


@transaction.atomic
def enrol(count):
    """Each member's session key, by name. One in eight has an email address."""
    sessions = {}
    for number, name in enumerate([*(f"Player{n:02}" for n in range(count)), MODERATOR]):
        email = f"{name.lower()}@example.org" if number % 8 == 0 else ""
        client = Client()
        client.force_login(User.objects.create_user(name, email=email))
        sessions[name] = client.cookies["sessionid"].value
    return sessions


def drilled():
    """The games that the crowd plays, without those that a fault brings."""
    return Game.objects.filter(pace=Game.Pace.FULL, title__startswith="Game ")


def keep_running(count, seconds, seed, setup):
    """Start games until `count` are running. Gives the members of each, by its slug."""
    running = drilled().filter(status=Game.Status.RUNNING)
    for _ in range(count - running.count()):
        start(seconds, seed, setup)
    return {
        game.slug: [seat.name for seat in game.seats.all() if not seat.is_bot]
        for game in running.prefetch_related("seats").order_by("pk")
    }


@transaction.atomic
def start(seconds, seed=0, setup="starcraft", settings=()):
    """A game with phases of this length. One in five has two bots."""
    number, length = Game.objects.count(), timedelta(seconds=seconds)
    source, rng = setups.builtin_source(setup), random.Random(f"{seed}/{number}")
    fields = {
        "title": f"Game {number}",
        "cast_plan": next(iter(setups.load(source).casts)),
        "size": SEATS[setup],
        "minimum": SEATS[setup],
        "day_length": length,
        "night_length": length,
        "pace": Game.Pace.FULL,
        "secret": f"{seed}/{number}",
        **dict(settings),
    }
    new_games.create(User.objects.get(username=MODERATOR), setup, source, fields)
    players = list(User.objects.exclude(username=MODERATOR).order_by("pk"))
    with lock(Game.objects.get(title=fields["title"]).pk) as table:
        for user in rng.sample(players, SEATS[setup] - 2 * (number % 5 == 1)):
            profile = profiles.of_member(user)
            Signup.objects.create(game=table.game, user=user, profile=profile, at=table.now)
        signups.seat_bots(table)
        starting.start(table)
    return table.game.slug


def start_largest():
    source = setups.builtin_source("starcraft").replace("players = [8, 24]", "players = [8, 60]")
    return new_games.exhibition("starcraft", source, 60, timedelta(seconds=3)).slug


@transaction.atomic
def start_crowded():
    """The moderator's practice game, at a night when the bots move one another's orders."""
    seats = [
        engine.Casting("mafia" if number < 3 else "town", ("bus-driver", "redirector")[number % 2])
        for number in range(60)
    ]
    source = setups.builtin_source("classic").replace("players = [3, 30]", "players = [3, 60]")
    game = new_games._against_bots(
        "classic",
        source.replace('opens = "day"', 'opens = "night"'),
        60,
        host=User.objects.get(username=MODERATOR),
        host_plays=True,
        pace=Game.Pace.PRACTICE,
        edited_cast=serialising.dump_cast(engine.Cast(tuple(seats))),
        secret=f"crowded/{Game.objects.count()}",
    )
    bots.play(game.pk, 1, Stopwatch(60))
    game = Game.objects.get(pk=game.pk)
    assert len(game.state.orders) > 40
    return game.slug


@transaction.atomic
def long_export():
    """The address of a finished game's export, which is too long for a socket's buffers."""
    game = Game.objects.get(slug=start(3600, settings={"title": f"Long {Game.objects.count()}"}))
    with lock(game.pk) as table:
        table.viewer = access.identify(table.game, User.objects.get(username=MODERATOR))
        for _ in range(600):
            new_posts.add_post(table, THREAD, kind=Post.Kind.NOTICE, source="-" * 9000, html="")
        rulings.apply(table, engine.Abandon(), "A drill", may_decide=True)
    return reverse("export_json", args=[game.slug])


def end_in(slug, seconds):
    with lock(Game.objects.get(slug=slug).pk) as table:
        table.phase.deadline = table.phase.due_at = table.now + timedelta(seconds=seconds)
        table.phase.save()


def hold_the_lock(slug, seconds, signal):
    """On SQLite, every game's. A deadline that is further off is brought within that time."""
    game = Game.objects.get(slug=slug)
    if game.day_length > timedelta(minutes=1):
        end_in(slug, seconds / 2)
    with lock(game.pk):
        signal.touch()
        time.sleep(seconds)


def begin_the_break(slug):
    Break.objects.filter(game__slug=slug).update(starts=timezone.now())


def first_phase_has_ended(slug):
    """Whether or not its close, which may be over in a moment, has been published."""
    return Game.objects.get(slug=slug).phases.get(serial=1).deadline <= timezone.now()


def ban(name):
    standing.ban(User.objects.get(username=name), "A drill")


def won():
    ended = drilled().filter(status=Game.Status.ENDED)
    return {game.slug for game in ended if game.state.ending.teams}


def phases(slug):
    return list(Phase.objects.filter(game__slug=slug).order_by("serial").values())


def damage(slug):
    Game.objects.filter(slug=slug).update(stored_state={})


def serials():
    """The phase that each running game is in."""
    running = drilled().filter(status=Game.Status.RUNNING)
    return dict(running.values_list("slug", "phase__serial"))


def stop_the_clocks():
    """Leave the phases under way open, so that the outbox can empty."""
    for game in Game.objects.values_list("pk", flat=True):
        with lock(game) as table:
            ticking = Phase.objects.filter(game=table.game, due_at__isnull=False)
            ticking.update(due_at=table.now + timedelta(days=30))


def leave_slack():
    """Empty SQLite's log, whose file keeps its size, so that small writes need no new space."""
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("CREATE TABLE drill_slack AS SELECT zeroblob(1000000)")
            cursor.execute("PRAGMA wal_checkpoint(RESTART)")


def last_beat():
    return Heartbeat.objects.get().at


def jobs_left(hurry):
    """`hurry` cuts short every lease and every wait between tries."""
    jobs = Job.objects.exclude(kind=pictures.JOB)  # which waits for months, on purpose
    if hurry:
        jobs.filter(due_at__gt=timezone.now()).update(due_at=timezone.now())
    return jobs.count()
