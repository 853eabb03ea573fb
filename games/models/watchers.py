from django.conf import settings
from django.db import models

from games.models.game import Game


class Watcher(models.Model):
    """A member who was let in on some of a game's secrets, and so can never take a seat (C19).

    The row outlives their access, as a moderator's does.
    """

    class Part(models.TextChoices):
        REVIEWER = "reviewer"  # was shown the cast before the start
        SPECTATOR = "spectator"  # has entered the spectators' channel, where the dead can post
        INFORMED = "informed"  # sees everything

    game = models.ForeignKey(Game, models.CASCADE, related_name="watchers")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    part = models.CharField(max_length=10, choices=Part)
    since = models.DateTimeField()
    until = models.DateTimeField(null=True)

    class Meta:
        ordering = ["since", "pk"]
        constraints = [
            models.UniqueConstraint(fields=["game", "user", "part"], name="watches_once")
        ]

    def __str__(self) -> str:
        return f"{self.user} as {self.part}"
