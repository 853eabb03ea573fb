from django.conf import settings
from django.db import models

from games.models.game import Game


class Call(models.Model):
    """A notice to many members that a game wants players. The rows are what its limits count."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="calls")
    kind = models.CharField(max_length=16)  # a `notifications.models.Kind`
    maker = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    at = models.DateTimeField()
    told_up_to = models.BigIntegerField(default=0)  # members are told in the order of their ids

    def __str__(self) -> str:
        return f"{self.kind} for {self.game}"
