import secrets

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models import Comment, Game, Post, Seat
from mafia_site.accounts.models import User


def new_key() -> str:
    return secrets.token_hex(8)


class Complaint(models.Model):
    """A member's report to the administrators. `games.safety.access` says who may see it."""

    class Kind(models.TextChoices):
        POST = "post"
        COMMENT = "comment"  # in a sign-up thread
        PROFILE = "profile"
        MEMBER = "member"

    class Reason(models.TextChoices):
        ABUSE = "abuse", _("Harassment or threats")
        OFFENSIVE = "offensive", _("Hateful or obscene content")
        PRIVACY = "privacy", _("Someone’s private details")
        SPAM = "spam", _("Spam")
        CHEATING = "cheating", _("Cheating")
        OTHER = "other", _("Something else")

    class Outcome(models.TextChoices):
        DISMISSED = "dismissed", _("Dismissed")
        CLEARED = "cleared", _("Taken down")
        WARNED = "warned", _("Warned")
        BAN_WAITS = "ban-waits", _("Banned when the game ends")
        BANNED = "banned", _("Banned")

    # For addresses, since gaps between ids would count the sealed ones.
    key = models.CharField(max_length=16, unique=True, default=new_key)
    kind = models.CharField(max_length=8, choices=Kind)
    subject = models.CharField(max_length=60)  # equal for complaints about the same thing
    reporter = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    # Not CASCADE: a complaint that vanished as a member left would tell whose alias it was about.
    accused = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    reason = models.CharField(max_length=10, choices=Reason)
    words = models.TextField(blank=True)
    at = models.DateTimeField(default=timezone.now)

    # As the reporter saw them.
    name = models.CharField(max_length=64)
    text = models.TextField(blank=True)
    avatar = models.CharField(max_length=80, blank=True)

    game = models.ForeignKey(Game, models.CASCADE, null=True, related_name="+")
    post = models.ForeignKey(Post, models.CASCADE, null=True, related_name="+")
    comment = models.ForeignKey(Comment, models.CASCADE, null=True, related_name="+")
    seat = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="+")
    # These two matter only while its game runs.
    is_public = models.BooleanField(default=False)  # anyone can read what it is about
    is_masked = models.BooleanField(default=False)  # an alias or a shared seat hides the accused

    outcome = models.CharField(max_length=10, choices=Outcome, blank=True)  # blank while it waits
    settled_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    settled_at = models.DateTimeField(null=True)
    # Of a ban that waits for the game's end.
    ban_reason = models.CharField(max_length=300, blank=True)
    ban_days = models.PositiveSmallIntegerField(null=True)

    class Meta:
        ordering = ["at", "pk"]
        indexes = [models.Index(fields=["outcome", "at"])]
        constraints = [
            models.UniqueConstraint(
                fields=["reporter", "subject"], condition=Q(outcome=""), name="complains_once"
            )
        ]

    def __str__(self) -> str:
        return self.key


class MemberWarning(models.Model):
    """An administrator's warning to an account. A moderator's, to a seat, is a `LogLine`."""

    member = models.ForeignKey(User, models.CASCADE, related_name="+")
    by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    text = models.TextField()
    game = models.ForeignKey(Game, models.SET_NULL, null=True, related_name="+")  # seals it
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.text
