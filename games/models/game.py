import hashlib
import secrets
from datetime import datetime
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import cached_property

from games import serialising, setups
from games.engine import SecretDice, Setup, State, corrections
from mafia_site import sql

if TYPE_CHECKING:
    from games.models.people import Moderator, Seat


def new_slug() -> str:
    return "".join(secrets.choice("bcdfghjkmnpqrstvwxz23456789") for _ in range(10))


def new_secret() -> str:
    return secrets.token_hex(32)


def new_invitation() -> str:
    return secrets.token_urlsafe(16)


class FrozenSetup(models.Model):
    """A setup's text as it was when a game was made. Games with the same text share a row."""

    digest = models.CharField(primary_key=True, max_length=64)
    source = models.TextField()

    def __str__(self) -> str:
        return self.digest


@lru_cache(maxsize=128)
def _definition(digest: str) -> setups.Definition:
    return setups.load_frozen(FrozenSetup.objects.get(pk=digest).source)


class Series(models.Model):
    """Games that follow one another, for first-night immunity (M27)."""

    name = models.CharField(max_length=80)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True)

    def __str__(self) -> str:
        return self.name


class Game(models.Model):
    """A game. It holds secrets, so templates get values from `games.selectors` and never this."""

    class Status(models.TextChoices):
        SIGNUP = "signup"
        RUNNING = "running"
        ENDED = "ended"
        ABANDONED = "abandoned"
        CALLED_OFF = "called-off"

    LIVE = (Status.SIGNUP, Status.RUNNING)

    class Visibility(models.TextChoices):
        PUBLIC = "public"
        INVITATION = "invitation"
        PRIVATE = "private"

    class Pace(models.TextChoices):
        SETUP = "setup"  # ends early if the setup says so
        FULL = "full"  # never ends early
        PRACTICE = "practice"  # ends as soon as the one human is ready

    class Spectators(models.TextChoices):
        """Who may talk in the spectators' channel."""

        NOBODY = "nobody"
        OUTSIDERS = "outsiders"
        DEAD = "dead"  # as well as outsiders

    slug = models.CharField(max_length=16, unique=True, default=new_slug)
    title = models.CharField(max_length=80)
    description = models.TextField(blank=True)
    host = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    host_plays = models.BooleanField(default=False)
    # Identifies the form that created the game, so that a double click makes only one.
    form_token = models.CharField(max_length=64, blank=True, db_index=True)
    series = models.ForeignKey(Series, models.SET_NULL, null=True, related_name="games")
    visibility = models.CharField(max_length=12, choices=Visibility, default=Visibility.PUBLIC)
    invitation = models.CharField(max_length=32, unique=True, default=new_invitation)

    setup_key = models.CharField(max_length=80)
    frozen_setup = models.ForeignKey(FrozenSetup, models.PROTECT, related_name="+")
    switches = models.JSONField(default=list)
    options = models.JSONField(default=list)
    forbidden_phrases = models.JSONField(default=list)
    # Extra words that count as a vote in a post, besides the setup's (V11).
    vote_words = models.JSONField(default=list)
    unvote_words = models.JSONField(default=list)
    nobody_words = models.JSONField(default=list)
    cast_plan = models.CharField(max_length=80)
    edited_cast = models.JSONField(null=True)
    size = models.PositiveSmallIntegerField()
    minimum = models.PositiveSmallIntegerField()
    anonymous = models.BooleanField(default=False)
    post_limit = models.PositiveIntegerField(null=True)
    allows_edits = models.BooleanField(default=True)
    prod_after = models.DurationField(null=True)
    post_minimum = models.PositiveIntegerField(null=True)  # a day
    limit_lifts = models.DurationField(null=True)  # this long before the deadline
    count_after_posts = models.PositiveIntegerField(null=True)
    count_after = models.DurationField(null=True)
    allows_wills = models.BooleanField(default=False)
    allows_whispers = models.BooleanField(default=False)
    allows_pairs = models.BooleanField(default=False)
    bans_reactions = models.BooleanField(default=False)
    spectators = models.CharField(max_length=10, choices=Spectators, blank=True)  # or the setup's
    side_channels = models.JSONField(default=list)  # see `games.models.side_channels`
    is_themed = models.BooleanField(default=False)  # spares other games the queries for a theme
    flips_characters = models.BooleanField(default=False)

    signups_close_at = models.DateTimeField(null=True)
    # While a game waits in the queue of coming games it has a rank, and a length in place of
    # `signups_close_at`. One that is called off loses its rank, but stays unlisted if unapproved.
    queue_rank = models.PositiveBigIntegerField(null=True, db_index=True)
    awaits_approval = models.BooleanField(default=False)
    signup_length = models.DurationField(null=True)
    # The finished game whose players are invited when this one opens.
    invites_from = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    wants_replacement = models.BooleanField(default=False)  # a moderator has advertised it
    starts_when_full = models.BooleanField(default=True)
    night_length = models.DurationField()
    day_length = models.DurationField()
    review_hold = models.DurationField(null=True)
    pregame_length = models.DurationField(null=True)  # at most
    confirmations = models.PositiveSmallIntegerField(null=True)  # that end it; by default, all
    twilight_length = models.DurationField(null=True)
    pace = models.CharField(max_length=12, choices=Pace, default=Pace.SETUP)
    practice_terms = models.JSONField(null=True)  # see `selectors.hosting.practice_terms`
    time_zone = models.CharField(max_length=64, default="UTC")
    deadline_time = models.TimeField(null=True)
    weekends_off = models.BooleanField(default=False)

    secret = models.CharField(max_length=64, default=new_secret)
    secret_hash = models.CharField(max_length=64)  # public from creation; never changed
    status = models.CharField(max_length=12, choices=Status, default=Status.SIGNUP)
    outcome = models.TextField(blank=True)  # who won, or why it was called off
    phase = models.ForeignKey("Phase", models.SET_NULL, null=True, related_name="+")
    stored_state = models.JSONField(null=True)
    # A counter for each audience, raised by each change that it can see: see `games.live.counters`.
    pulses = models.JSONField(default=dict)
    # A random value for each audience, replaced on the same changes. Unlike a counter it never
    # repeats, so it can version cached values: see `games.live.game_cache`.
    stamps = models.JSONField(default=dict)
    failures = models.PositiveSmallIntegerField(default=0)  # failed closes or starts in a row
    # When `due_at` last changed, and how far it was moved to follow a system clock that was set
    # back (C17).
    deadline_set_at = models.DateTimeField(default=timezone.now)
    set_back = models.DurationField(null=True)
    created_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(null=True)
    ended_at = models.DateTimeField(null=True)
    rules_version = models.PositiveSmallIntegerField(null=True)  # when the game began

    class Meta:
        indexes = [
            models.Index(fields=["status", "signups_close_at"]),
            models.Index(fields=["status", "visibility", "-created_at"]),
            models.Index(fields=["status", "visibility", "-ended_at"]),
        ]

    def __str__(self) -> str:
        return self.title

    def save(self, *args: Any, **kwargs: Any) -> None:
        if self._state.adding:
            self.set_secret(self.secret)
        if self.started_at and self.rules_version is None:
            self.rules_version = corrections.rules_version()
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return self.url

    @cached_property
    def url(self) -> str:
        return reverse("game", args=[self.slug])

    @property
    def is_over(self) -> bool:
        """Whether the game was played and has ended, so that its roles are revealed."""
        return self.status in (Game.Status.ENDED, Game.Status.ABANDONED)

    @property
    def is_queued(self) -> bool:
        return self.queue_rank is not None

    @property
    def due_at(self) -> datetime | None:
        """When the sweep must next close the game's sign-ups, its phase or its review hold."""
        if self.status == Game.Status.SIGNUP:
            return self.signups_close_at
        return self.phase.due_at if self.status == Game.Status.RUNNING and self.phase else None

    def set_secret(self, secret: str) -> None:
        """Only before anyone has seen the game, since the hash is a promise."""
        self.secret, self.secret_hash = secret, hashlib.sha256(secret.encode()).hexdigest()

    @property
    def dice(self) -> SecretDice:
        return SecretDice(self.secret)

    @property
    def definition(self) -> setups.Definition:
        return _definition(self.frozen_setup_id)

    @property
    def setup(self) -> Setup:
        return self.definition.build(self.switches, self.options)

    @property
    def allows_claims(self) -> bool:
        return "no-claims" not in self.options

    @property
    def fewest_posts(self) -> int:
        """That each living player owes in a day (M26)."""
        return self.post_minimum or int("must-post" in self.options)

    @cached_property
    def state(self) -> State:
        assert self.stored_state is not None, "a game has no state before it starts"
        return serialising.load_state(self.setup, self.stored_state)

    @cached_property
    def roster(self) -> dict[str, "Seat"]:
        """The seats in order, by the id that the engine knows them by."""
        # In plain SQL this takes half the time, and every write to a game needs it.
        seats = self.seats.raw(
            "SELECT * FROM games_seat WHERE game_id = %s ORDER BY number", [self.pk]
        )
        return {seat.key: seat for seat in seats}

    @property
    def has_bots(self) -> bool:
        return any(seat.is_bot for seat in self.roster.values())

    @property
    def serving_moderators(self) -> models.QuerySet["Moderator"]:
        return self.moderators.filter(until=None)

    @cached_property
    def has_had_moderators(self) -> bool:
        return bool(sql.rows("SELECT 1 FROM games_moderator WHERE game_id = %s", [self.pk]))

    @property
    def names(self) -> dict[str, str]:
        return {key: seat.name for key, seat in self.roster.items()}
