from django.conf import settings
from django.db import models

from games.models.posts import Post


class Reaction(models.Model):
    """A member's giving or taking back of a reaction, kept for the rate limit and their own data.

    What stands is in `Post.reactions`, so that a page needs no query for it.
    """

    post = models.ForeignKey(Post, models.CASCADE, related_name="+")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    emoji = models.CharField(max_length=8)
    taken_back = models.BooleanField()
    at = models.DateTimeField()

    class Meta:
        indexes = [models.Index(fields=["user", "at"])]

    def __str__(self) -> str:
        return f"{self.emoji} on {self.post}"
