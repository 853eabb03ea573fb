"""Whom a member will not play with, and whom a host will not have."""

from django.conf import settings
from django.db import models

from games.models.game import Game


class Avoidance(models.Model):
    """A name on a member's avoid list. Only that member ever learns of it."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    avoided = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "avoided"], name="avoided_once")]

    def __str__(self) -> str:
        return str(self.pk)


class RefusedSignup(models.Model):
    """It keeps a member out of one game until it is taken back."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="refused")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    reason = models.TextField(blank=True)
    at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "user"], name="refused_once")]

    def __str__(self) -> str:
        return str(self.user)
