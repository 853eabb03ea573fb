from django.conf import settings
from django.db import models
from django.utils import timezone


class StoredFace(models.Model):
    """One row, absent until an administrator first saves. What is blank keeps the standard look."""

    name = models.CharField(max_length=40, blank=True)
    logo = models.CharField(max_length=16, blank=True)  # how its icons' file names begin
    accent = models.CharField(max_length=6, blank=True)  # in hexadecimal
    welcome = models.TextField(blank=True)
    links = models.JSONField(default=list)  # pairs of a label and an address
    rules = models.TextField(blank=True)
    hides_checklist = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.name


class Icon(models.Model):
    """The logo at one size. Unlike a file, a row goes with its logo, in the same transaction."""

    filename = models.CharField(max_length=40, primary_key=True)
    content = models.BinaryField()

    def __str__(self) -> str:
        return self.filename


class Acceptance(models.Model):
    """A member accepted the site rules as they registered."""

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="rules_acceptance"
    )
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.at.isoformat()
