from django.conf import settings
from django.db import models
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.engine.corrections import rules_version
from games.models.game import Game
from games.models.phase import Phase

# An audience is who may see something: everyone, the moderators, or one seat (by its key).
ALL = "all"
MODS = "mods"
WATCH = "watch"  # members without a seat who can read the spectators' channel
INFORMED = "informed"  # spectators who see everything
# Used in place of `ALL` when the only change is a player's post or vote in the game thread, so that
# open pages fetch just that.
TALK = "talk"


def counter_of(audience: str) -> str:
    """Informed spectators follow the moderators' counter and stamp, which every change moves."""
    return MODS if audience == INFORMED else audience


def formatted(html: str) -> str:
    """Wrap a rewrite's HTML for use outside the thread. It was already sanitised, as a post is."""
    return html and format_html('<div class="post-body formatted">{}</div>', SafeString(html))


class Entry(models.Model):
    """An order, ballot, ruling, close or undo.

    Entries are only appended, and replaying them rebuilds the game's state.
    """

    class Kind(models.TextChoices):
        MOVE = "move"
        RULING = "ruling"
        CLOSE = "close"
        UNDO = "undo"

    game = models.ForeignKey(Game, models.CASCADE, related_name="entries")
    phase = models.ForeignKey(Phase, models.CASCADE, related_name="entries")
    kind = models.CharField(max_length=8, choices=Kind)
    act = models.JSONField(null=True)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    at = models.DateTimeField()
    # A game that outlives an upgrade has entries of more than one version.
    rules_version = models.PositiveSmallIntegerField(default=rules_version)

    class Meta:
        # Entries are written under the game's lock, so key order is the order of events.
        ordering = ["pk"]
        indexes = [models.Index(fields=["user", "at"])]

    def __str__(self) -> str:
        return f"{self.kind} in {self.phase}"


class Event(models.Model):
    """One thing that an audience was told, stored in the words used at the time."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="events")
    phase = models.ForeignKey(Phase, models.CASCADE, related_name="events")
    audience = models.CharField(max_length=8)
    kind = models.CharField(max_length=40)
    data = models.JSONField(default=dict)
    text = models.TextField()
    html = models.TextField(blank=True, default="")  # set only for a rewrite with formatting
    at_close = models.BooleanField(default=False)
    void = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]
        indexes = [models.Index(fields=["game", "audience"])]

    def __str__(self) -> str:
        return self.kind

    @property
    def shown(self) -> str:
        """The formatted HTML if there is any, or else the text."""
        return formatted(self.html) or self.text
