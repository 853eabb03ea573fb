"""All but `Season` and `Hidden` follows from the finished games, and can be rebuilt.

A rebuild writes a new *edition* of the ratings beside the one that pages show.
"""

from django.conf import settings
from django.db import models

ALL_TIME = 0  # in place of a season's number


class Season(models.Model):
    """It lasts until the next one starts."""

    number = models.PositiveIntegerField(primary_key=True)
    name = models.CharField(max_length=60)
    started_at = models.DateTimeField()

    class Meta:
        ordering = ["-number"]

    def __str__(self) -> str:
        return self.name


class Hidden(models.Model):
    """A member who shows their rating to nobody else."""

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+"
    )

    def __str__(self) -> str:
        return str(self.user_id)


class Progress(models.Model):
    """One row: how far rating has got. Every change to ratings locks it."""

    edition = models.PositiveIntegerField(default=1)  # being written
    shown = models.PositiveIntegerField(default=1)  # an earlier edition, during a rebuild
    # The last game read, in order of ending, and how many have been.
    last_ended_at = models.DateTimeField(null=True)
    last_game = models.BigIntegerField(default=0)
    games = models.PositiveIntegerField(default=0)
    # Rises with each change, so that work done outside the lock is known to be out of date.
    version = models.BigIntegerField(default=0)

    def __str__(self) -> str:
        return f"edition {self.edition}, after {self.games} games"


class Rating(models.Model):
    edition = models.PositiveIntegerField()
    season = models.PositiveIntegerField()
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    mu = models.FloatField()
    sigma = models.FloatField()
    played = models.PositiveIntegerField(default=0)
    won = models.PositiveIntegerField(default=0)
    # The leaderboard's order as one unique number, so that a page can start anywhere in a tie.
    # Null for a member who is hidden.
    position = models.BigIntegerField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["edition", "season", "user"], name="one_rating_each")
        ]
        indexes = [models.Index(fields=["edition", "season", "position"], name="leaderboard")]

    def __str__(self) -> str:
        return str(self.points)

    @property
    def points(self) -> int:
        return round(self.mu)

    @property
    def is_listed(self) -> bool:
        return self.position is not None

    def set_listed(self, listed: bool) -> None:
        self.position = self.user_id - (self.points << 40) if listed else None


class Tally(models.Model):
    """How many listed members have these points, so that finding a rank counts no members."""

    edition = models.PositiveIntegerField()
    season = models.PositiveIntegerField()
    points = models.IntegerField()
    members = models.IntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["edition", "season", "points"], name="one_tally_each")
        ]

    def __str__(self) -> str:
        return f"{self.members} on {self.points}"


class Edge(models.Model):
    """How much a setup favours one of its teams, in points."""

    edition = models.PositiveIntegerField()
    setup_key = models.CharField(max_length=80)
    team = models.CharField(max_length=120)
    mu = models.FloatField()
    sigma = models.FloatField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["edition", "setup_key", "team"], name="one_edge_each")
        ]

    def __str__(self) -> str:
        return f"{self.team} in {self.setup_key}"
