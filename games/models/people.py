from django.conf import settings
from django.db import models
from django.db.models import Q

from games.models.game import Game


class Signup(models.Model):
    """A place asked for before the start, or on the waiting list. A bot's has no user."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="signups")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    # The profile as it was on joining, in case the member empties it before the start (M23).
    profile = models.JSONField()
    waiting = models.BooleanField(default=False)
    immune = models.BooleanField(null=True)  # a moderator's override of the rule (M27)
    wishes = models.JSONField(null=True)  # in a draft: see `engine.dealing.Wishes`
    place = models.CharField(max_length=12, blank=True)  # in the cast, if a moderator assigned it
    # Set for a member who asks for no seat of their own, but to share this one's. They stay
    # `waiting`, and come in at the start if its owner has agreed.
    shares = models.ForeignKey("self", models.CASCADE, null=True, related_name="partners")
    is_agreed = models.BooleanField(default=False)
    shared_name = models.CharField(max_length=64, blank=True)
    at = models.DateTimeField()

    class Meta:
        ordering = ["at", "pk"]
        constraints = [models.UniqueConstraint(fields=["game", "user"], name="one_signup_each")]

    def __str__(self) -> str:
        return str(self.user.username if self.user else self.profile["name"])


class Seat(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="seats")
    number = models.PositiveSmallIntegerField()
    name = models.CharField(max_length=64)
    profile = models.JSONField()
    is_bot = models.BooleanField(default=False)
    immune = models.BooleanField(default=False)
    wishes = models.JSONField(null=True)  # the sign-up's, which are secret until the end
    handovers = models.PositiveSmallIntegerField(default=0)  # how often its player has changed
    notes = models.TextField(blank=True)  # the moderators' notes on this seat
    last_post_at = models.DateTimeField(null=True)  # in the game thread
    prodded_at = models.DateTimeField(null=True)
    place = models.CharField(max_length=12, blank=True)  # secret: see `selectors.theme.places`
    is_assigned = models.BooleanField(default=False)  # by a moderator, and not dealt by the dice
    is_shared = models.BooleanField(default=False)  # two people hold it
    must_confirm = models.BooleanField(default=False)  # its role, in a game with a pregame
    will = models.TextField(blank=True)

    # Blank until the game ends.
    result = models.CharField(max_length=8, blank=True)  # won, lost or draw
    team_name = models.CharField(max_length=120, blank=True)
    role_name = models.TextField(blank=True)  # with any number of modifiers
    modkilled = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="seat_numbers")]

    def __str__(self) -> str:
        return self.name

    @property
    def key(self) -> str:
        return str(self.number)


class Tenure(models.Model):
    """Which account holds a seat, and when. A bot's has no user."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="tenures")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    is_second = models.BooleanField(default=False)  # of two who hold the seat together
    since = models.DateTimeField()
    until = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["seat", "is_second"], condition=Q(until=None), name="two_holders"
            )
        ]

    def __str__(self) -> str:
        return f"{self.user} as {self.seat}"


class Moderator(models.Model):
    """A moderator's term. The row outlives the term, as they have seen the game's secrets (C19)."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="moderators")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    since = models.DateTimeField()
    until = models.DateTimeField(null=True)

    class Meta:
        ordering = ["since", "pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["game", "user"], condition=Q(until=None), name="moderates_once"
            )
        ]

    def __str__(self) -> str:
        return str(self.user)
