from django.db import models

from games.models.game import Game


class Heartbeat(models.Model):
    """One row: when a web process was last known to be up (C17)."""

    at = models.DateTimeField()

    def __str__(self) -> str:
        return str(self.at)


class Break(models.Model):
    """A planned stretch during which a game's clock does not run."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="breaks")
    starts = models.DateTimeField()
    ends = models.DateTimeField()

    class Meta:
        ordering = ["starts", "pk"]

    def __str__(self) -> str:
        return f"{self.starts} to {self.ends}"
