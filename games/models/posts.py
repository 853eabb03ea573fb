from django.conf import settings
from django.db import models
from django.db.models import Q

from games.models.game import Game
from games.models.people import Seat
from games.models.phase import Phase

# The game thread's key. Other channels are players' lines to the moderators, or the setup's.
THREAD = "thread"


def line_of(seat: str, handovers: int = 0) -> str:
    """The channel key of a player's private line to the moderators.

    Each new player of a seat gets a new line, and cannot read the earlier ones (C19).
    """
    return f"line:{seat}:{handovers}" if handovers else f"line:{seat}"


class Post(models.Model):
    class Kind(models.TextChoices):
        PLAYER = "player"
        MODERATOR = "moderator"
        GUEST = "guest"  # a member who neither has a seat nor moderates
        REPORT = "report"  # the start, a dawn, a dusk or the end
        NOTICE = "notice"  # a message from the site, such as a moved deadline

    game = models.ForeignKey(Game, models.CASCADE, related_name="posts")
    channel = models.CharField(max_length=160)
    number = models.PositiveIntegerField()  # per channel (C20)
    # Set above the channel's highest version on each change, so that open pages fetch the post
    # again.
    version = models.PositiveIntegerField()
    # Its version before the latest run of reactions, so that a page which has that fetches only
    # them. Null if the last change was of another kind.
    text_version = models.PositiveIntegerField(null=True)
    kind = models.CharField(max_length=10, choices=Kind)
    phase = models.ForeignKey(Phase, models.CASCADE, related_name="posts")
    seat = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="posts")
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    by_bot = models.BooleanField(null=True)  # null where an earlier release did not record it
    # Fixed when it is written, so that its writer's death or change of role unmasks nothing (K39).
    nameless = models.BooleanField(null=True)
    title = models.CharField(max_length=120, blank=True)  # of a report
    source = models.TextField()
    html = models.TextField()
    plain = models.TextField()  # the author's own words, without quotes
    words = models.TextField()  # `plain`, as prepared for the full-text index
    ballot = models.CharField(max_length=16, blank=True)
    orders = models.JSONField(null=True)  # the public orders that it gave, as {ability: target}
    speech = models.JSONField(null=True)  # what its words mean: see `games.bots.speech`
    reactions = models.JSONField(null=True)  # see `selectors.thread.reactions`
    form_token = models.CharField(max_length=64, blank=True)
    at = models.DateTimeField()
    edited_at = models.DateTimeField(null=True)
    hidden = models.BooleanField(default=False)
    void = models.BooleanField(default=False)  # a report whose close was undone

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "channel", "number"], name="post_numbers"),
            models.UniqueConstraint(
                fields=["author", "form_token"], condition=~Q(form_token=""), name="posted_once"
            ),
        ]
        indexes = [
            models.Index(fields=["game", "channel", "version"]),
            models.Index(fields=["author", "at"]),
            models.Index(
                fields=["game"], condition=Q(speech__isnull=False), name="posts_understood"
            ),
        ]

    def __str__(self) -> str:
        return f"#{self.number}"


class Revision(models.Model):
    """A post as it read before an edit."""

    post = models.ForeignKey(Post, models.CASCADE, related_name="revisions")
    source = models.TextField()
    html = models.TextField()
    at = models.DateTimeField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.post} at {self.at}"


class Mention(models.Model):
    post = models.ForeignKey(Post, models.CASCADE, related_name="mentions")
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="mentions")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["post", "seat"], name="mentioned_once")]

    def __str__(self) -> str:
        return f"{self.seat} in {self.post}"


class Picture(models.Model):
    """An uploaded image. Whoever can read its channel can see it."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="pictures")
    channel = models.CharField(max_length=160)
    name = models.CharField(max_length=80)  # used in its URL and as its file's name
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "channel", "name"], name="picture_names")
        ]

    def __str__(self) -> str:
        return self.name
