from django.conf import settings
from django.db import models

from games.models.game import Game
from games.models.people import Seat
from games.models.phase import Phase
from games.models.posts import Post


class LogLine(models.Model):
    """A record of one act by a moderator or host. The log is public once the game is over."""

    class Kind(models.TextChoices):
        RULING = "ruling"
        CLOCK = "clock"
        DRAFT = "draft"
        PEOPLE = "people"
        WARNING = "warning"
        PROD = "prod"
        POST = "post"

    game = models.ForeignKey(Game, models.CASCADE, related_name="log")
    number = models.PositiveIntegerField()
    phase = models.ForeignKey(Phase, models.CASCADE, null=True, related_name="+")
    kind = models.CharField(max_length=10, choices=Kind)
    who = models.CharField(max_length=64, blank=True)  # blank for the site itself
    seat = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="+")
    text = models.TextField()
    reason = models.TextField(blank=True)
    at = models.DateTimeField()

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="log_numbers")]

    def __str__(self) -> str:
        return self.text


class QueueItem(models.Model):
    """Something that waits for a moderator."""

    class Kind(models.TextChoices):
        FLAG = "flag"
        QUESTION = "question"
        DUE = "due"
        REPLACEMENT = "replacement"
        MANUAL = "manual"
        ACCOUNT = "account"
        STUCK = "stuck"

    game = models.ForeignKey(Game, models.CASCADE, related_name="queue")
    number = models.PositiveIntegerField()
    kind = models.CharField(max_length=12, choices=Kind)
    phase = models.ForeignKey(Phase, models.CASCADE, related_name="+")
    seat = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="+")
    post = models.ForeignKey(Post, models.CASCADE, null=True, related_name="+")
    raised_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    text = models.TextField(blank=True)
    at = models.DateTimeField()
    settled_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="queue_numbers")]

    def __str__(self) -> str:
        return self.kind

    @property
    def is_passed_on(self) -> bool:
        """Whether it is the moderators' copy of a complaint, which names no reporter."""
        return self.kind == self.Kind.FLAG and self.raised_by_id is None


class Absence(models.Model):
    """Notice that a player will miss one day and post on the next (M26)."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="absences")
    day = models.PositiveSmallIntegerField()
    note = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["seat", "day"], name="one_absence_a_day")]

    def __str__(self) -> str:
        return f"{self.seat}, day {self.day}"
