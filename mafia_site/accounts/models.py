from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from mafia_site import names

# Of the account that stands for deleted members. Nobody can type it, since a key is trimmed.
FORMER_KEY = " former"


class Members(BaseUserManager["User"]):
    def create_user(self, username: str, password: str | None = None, **profile: Any) -> "User":
        user = self.model(username=username, **profile)
        user.set_password(password)
        user.save(using=self._db)
        return user

    def create_superuser(self, username: str, password: str | None = None, **more: Any) -> "User":
        return self.create_user(username, password, is_staff=True, **more)

    def named(self, name: str) -> models.QuerySet["User"]:
        """The member, if any, whose nickname equals `name` as C13 compares them."""
        return self.filter(name_key=names.name_key(name))

    def people(self) -> models.QuerySet["User"]:
        return self.exclude(name_key=FORMER_KEY)

    def administrators(self) -> models.QuerySet["User"]:
        return self.filter(is_staff=True, is_active=True)

    def get_by_natural_key(self, username: str | None) -> "User":
        return self.named(username or "").get()


class User(AbstractBaseUser):
    username = models.CharField(_("nickname"), max_length=32, unique=True)
    # Unbounded, since case folding and Unicode normalisation can lengthen a name.
    name_key = models.TextField(unique=True, editable=False)
    email = models.EmailField(_("email"), blank=True)
    pronouns = models.CharField(_("pronouns"), max_length=30, blank=True)
    time_zone = models.CharField(_("time zone"), max_length=64, blank=True)
    signature = models.CharField(_("signature"), max_length=300, blank=True)
    location = models.CharField(_("location"), max_length=80, blank=True)
    occupation = models.CharField(_("occupation"), max_length=80, blank=True)
    interests = models.CharField(_("interests"), max_length=200, blank=True)
    motto = models.CharField(_("motto"), max_length=120, blank=True)
    avatar = models.CharField(max_length=80, blank=True, db_index=True)
    avatar_description = models.CharField(_("what your avatar shows"), max_length=200, blank=True)
    avatar_colours = models.JSONField(default=list, blank=True)
    is_staff = models.BooleanField(_("administrator"), default=False)
    is_approved_host = models.BooleanField(default=False)
    is_active = models.BooleanField(default=True)
    ban_reason = models.CharField(max_length=300, blank=True)
    date_joined = models.DateTimeField(default=timezone.now)

    objects: ClassVar[Members] = Members()

    USERNAME_FIELD = "username"
    EMAIL_FIELD = "email"

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.username = names.tidy_name(self.username)
        self.name_key = names.name_key(self.username)
        if "username" in (kwargs.get("update_fields") or ()):
            kwargs["update_fields"] = {*kwargs["update_fields"], "name_key"}
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return reverse("member", args=[self.pk])

    @classmethod
    def normalize_username(cls, username: Any) -> Any:
        # Django would apply NFKC to what is shown; here only `name_key` is folded that far.
        return username

    @property
    def avatar_url(self) -> str:
        return reverse("avatar", args=[self.avatar]) if self.avatar else ""


class Notice(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="notices")
    text = models.TextField()
    path = models.CharField(max_length=500, blank=True)
    topic = models.CharField(max_length=80, blank=True)  # the inbox shows only the latest on each
    read = models.BooleanField(default=False)
    superseded = models.BooleanField(default=False)  # kept, so that `mark_read` can count on it
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-pk"]
        indexes = [
            models.Index(fields=["user", "read"], name="notice_unread"),
            models.Index(fields=["user", "topic"], name="notice_topic"),
        ]

    def __str__(self) -> str:
        return self.text


class Ban(models.Model):
    """A ban, past or present. One from before these rows were kept has none, and is for good."""

    member = models.ForeignKey(User, models.CASCADE, related_name="bans")
    by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    reason = models.CharField(max_length=300)
    at = models.DateTimeField(default=timezone.now)
    until = models.DateTimeField(null=True)  # null if it is for good
    ended_at = models.DateTimeField(null=True)  # when it ran out, or was lifted or changed

    def __str__(self) -> str:
        return self.reason


class SitePolicy(models.Model):
    """One row, absent until an administrator first changes a default."""

    class Registration(models.TextChoices):
        OPEN = "open", _("Anyone")
        INVITATION = "invitation", _("Only people with an invitation link")
        CLOSED = "closed", _("Nobody")

    class Hosting(models.TextChoices):
        EVERYONE = "everyone", _("Every member")
        APPROVED = "approved", _("Only approved members and administrators")

    registration = models.CharField(
        _("who may register"), max_length=12, choices=Registration, default=Registration.OPEN
    )
    hosting = models.CharField(
        _("who may host a game"), max_length=12, choices=Hosting, default=Hosting.EVERYONE
    )
    approves_games = models.BooleanField(default=False)
    signups_cap = models.PositiveSmallIntegerField(null=True)  # public games open at once

    def __str__(self) -> str:
        return f"registration: {self.registration}, hosting: {self.hosting}"


class Link(models.Model):
    """A one-use link. Only its digest is kept, so a copy of the database opens no account."""

    class Purpose(models.TextChoices):
        FIRST_ADMIN = "first-admin"
        INVITATION = "invitation"
        RECOVERY = "recovery"  # from an administrator or the command line
        RESET = "reset"  # by email, at the member's own request

    digest = models.CharField(max_length=64, unique=True)
    purpose = models.CharField(max_length=12, choices=Purpose)
    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="password_links")
    issued_by = models.ForeignKey(User, models.CASCADE, null=True, related_name="issued_links")
    note = models.CharField(max_length=80, blank=True)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.note or self.purpose
