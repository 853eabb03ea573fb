from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from mafia_site.accounts.models import User


class Kind(models.TextChoices):
    START = "start", _("A game starts")
    PHASE = "phase", _("A new phase begins")
    REMINDER = "reminder", _("A deadline is near")
    MENTION = "mention", _("Someone mentions you")
    PROD = "prod", _("You are prodded")
    TERMS = "terms", _("A game’s terms change")
    NEEDED = "needed", _("A moderator is needed")
    QUEUE = "queue", _("The queue of games has news for you")
    INVITED = "invited", _("You are invited to play again")
    NEW_GAME = "new-game", _("Any public game opens sign-ups")
    REPLACEMENT = "replacement", _("Any public game wants a replacement")


# The kinds that are off until a member asks, each with the field of `Preferences` that says so.
ON_REQUEST: dict[str, str] = {
    Kind.NEW_GAME: "hears_of_games",
    Kind.REPLACEMENT: "hears_of_replacements",
}


class Way(models.TextChoices):
    SITE = "site", _("Inbox")
    EMAIL = "email", _("Email")
    PUSH = "push", _("Push")


def switch(kind: str, way: str) -> str:
    return f"{kind}-{way}"


class Preferences(models.Model):
    """A member's notice settings. There is no row until they first change a default."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="+")
    turned_off = models.JSONField(default=list)  # of `switch` names
    hears_of_games = models.BooleanField(default=False)
    hears_of_replacements = models.BooleanField(default=False)
    quiet_from = models.TimeField(null=True)
    quiet_until = models.TimeField(null=True)
    calendar_token = models.CharField(max_length=64, blank=True, db_index=True)

    def __str__(self) -> str:
        return str(self.user)

    def wants(self, kind: str, way: str) -> bool:
        has_asked = kind not in ON_REQUEST or getattr(self, ON_REQUEST[kind])
        return has_asked and switch(kind, way) not in self.turned_off


class Device(models.Model):
    """A browser's subscription to web push."""

    user = models.ForeignKey(User, models.CASCADE, related_name="devices")
    # Identifies the device in pages, since anyone who knew its address could push to it.
    digest = models.CharField(max_length=64, unique=True)
    address = models.TextField()
    public_key = models.CharField(max_length=100)
    auth_secret = models.CharField(max_length=30)
    name = models.CharField(max_length=60)
    added_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-added_at", "-pk"]

    def __str__(self) -> str:
        return self.name


class Occasion(models.Model):
    """A record that something was announced, so that it is not repeated, or not too soon."""

    key = models.CharField(max_length=120, primary_key=True)
    at = models.DateTimeField()

    def __str__(self) -> str:
        return self.key
