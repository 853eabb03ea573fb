"""Talk that needs no seat: a game's sign-up thread, and reviews of a cast or a studio draft."""

from django.conf import settings
from django.db import models
from django.db.models import Q

from games.models.game import Game


class Comment(models.Model):
    """It belongs to a game or to a draft, and to an account where a post belongs to a seat."""

    game = models.ForeignKey(Game, models.CASCADE, null=True, related_name="comments")
    draft = models.ForeignKey("studio.Draft", models.CASCADE, null=True, related_name="+")
    is_review = models.BooleanField()
    number = models.PositiveIntegerField()
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    source = models.TextField()
    html = models.TextField()
    is_removed = models.BooleanField(default=False)
    at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "is_review", "number"], name="game_comments"),
            models.UniqueConstraint(fields=["draft", "number"], name="draft_comments"),
        ]

    def __str__(self) -> str:
        return f"#{self.number}"


class Review(models.Model):
    """An invitation to review a game's cast or a draft. The row outlives both it and the draft.

    Accepting one for a game also makes a `Watcher`, which is what bars its reviewer.
    """

    game = models.ForeignKey(Game, models.CASCADE, null=True, related_name="reviews")
    draft = models.ForeignKey("studio.Draft", models.SET_NULL, null=True, related_name="+")
    # The values of `Game.setup_key` under which the draft can be hosted.
    setup_key = models.CharField(max_length=16, blank=True)
    library_key = models.CharField(max_length=16, blank=True)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    invited_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    at = models.DateTimeField()
    accepted_at = models.DateTimeField(null=True)
    until = models.DateTimeField(null=True)

    class Meta:
        ordering = ["at", "pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["game", "user"], condition=Q(until=None), name="reviews_a_game_once"
            ),
            models.UniqueConstraint(
                fields=["draft", "user"], condition=Q(until=None), name="reviews_a_draft_once"
            ),
        ]

    def __str__(self) -> str:
        return str(self.user)
