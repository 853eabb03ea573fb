"""What a new site's administrator does before the first game. Ticks are worked out, not stored."""

from dataclasses import dataclass
from typing import Any

from django.dispatch import Signal
from django.urls import reverse
from django.utils.translation import gettext as _

from mafia_site.accounts.models import Link, SitePolicy, User
from mafia_site.face import current
from mafia_site.face.models import StoredFace

# `user`, an administrator. Each receiver gives a list of `Step`, which follow the site's own.
gathering_steps = Signal()


@dataclass(frozen=True)
class Step:
    title: str
    why: str
    path: str
    is_done: bool


def steps(user: User) -> list[Step]:
    """Empty once all are done, or while the checklist is hidden."""
    face, form = current.face(), reverse("admin_face")
    if face.hides_checklist:
        return []
    found = [
        Step(
            _("Name the site"),
            _("Add a logo, a colour and a welcome too, if you like."),
            form,
            bool(face.own_name),
        ),
        Step(
            _("Write the site rules"),
            _("New members accept them as they register."),
            f"{form}#id_rules",
            bool(face.rules),
        ),
        Step(
            _("Invite people"),
            _("Make an invitation link, or choose below who may register."),
            reverse("admin_invitations"),
            User.objects.people().exclude(pk=user.pk).exists()
            or SitePolicy.objects.exists()
            or Link.objects.filter(purpose=Link.Purpose.INVITATION).exists(),
        ),
    ]
    answers: list[tuple[Any, Any]] = gathering_steps.send(sender=User, user=user)
    for _receiver, more in answers:
        found += more
    return [] if all(step.is_done for step in found) else found


def set_hidden(*, hidden: bool) -> None:
    StoredFace.objects.update_or_create(pk=1, defaults={"hides_checklist": hidden})
    current.reread()
