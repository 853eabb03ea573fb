"""What a member does about notices, through the pages."""

from datetime import timedelta

from django.utils import timezone

from games.tasks import tick
from mafia_site import outbox
from mafia_site.notifications.models import Kind, Way, switch

SITE = "https://mafia.example.org"
SWITCHES = [switch(kind, way) for kind in Kind for way in Way]


def has_email(*members):
    for member in members:
        member.user.email = f"{member.name.lower()}@example.org"
        member.user.save()


def chooses(member, *, off=(), quiet=("", "")):
    boxes = {name: "on" for name in SWITCHES if name not in off}
    data = {**boxes, "quiet_from": quiet[0], "quiet_until": quiet[1]}
    return member.client.post("/notices/settings/", data)


def inbox(member, about=""):
    """Newest first."""
    shown = member.client.get("/notices/").context["page"]
    return [notice.text for notice in shown if about in notice.text]


def reads_inbox(member):
    member.client.post("/notices/", {"count": member.client.get("/notices/").context["count"]})


def tick_at(clock, moment):
    clock.run_to(moment)
    tick()
    outbox.run_due()


def tick_after(clock, **length):
    tick_at(clock, timezone.now() + timedelta(**length))
