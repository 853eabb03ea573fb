from django.db import models
from django.utils import timezone


class Webhook(models.Model):
    """An address that a member has given. The site's own is a setting, and has no row."""

    topic = models.CharField(max_length=80, unique=True)  # what it hears of
    address = models.TextField(blank=True)  # a secret; emptied when Discord disowns it
    number = models.CharField(max_length=20)  # Discord's id for it, which is no secret
    sent_at = models.DateTimeField(null=True)
    failed_at = models.DateTimeField(null=True)
    failure = models.CharField(max_length=20, blank=True)  # see `discord.Outcome`

    def __str__(self) -> str:
        return self.topic


class Message(models.Model):
    """Something to say, kept until it is sent or dropped. It is worded only as it goes."""

    line = models.CharField(max_length=64, db_index=True)  # see `addresses.line_of`
    webhook = models.ForeignKey(Webhook, models.CASCADE, null=True, related_name="messages")
    topic = models.CharField(max_length=80, db_index=True)
    writer = models.CharField(max_length=40)
    about = models.JSONField()
    queued_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"message {self.pk}"


class Turn(models.Model):
    """Names the one job that may send on a line. An idle line has no row."""

    line = models.CharField(max_length=64, primary_key=True)
    job = models.CharField(max_length=32)

    def __str__(self) -> str:
        return self.job
