"""A site with a queue, and members who want to hear of games."""

from games.tasks import tick
from mafia_site import outbox
from tests.notices.members import SWITCHES, chooses
from tests.table import Member, open_signups


def administrator(*, approves=False, cap=""):
    root = Member("Root", is_staff=True)
    boxes = {"approves_games": "on"} if approves else {}
    assert root.client.post("/admin/queue/", {**boxes, "signups_cap": cap}).status_code == 302
    return root


def hosts(clock, title, host=None, **settings):
    return open_signups(clock, "classic", title=title, host=host or f"{title}Mod", **settings)


def arranges(root, table, do):
    return root.client.post(f"/admin/queue/{table.slug}/", {"do": do}, follow=True)


def is_open(table):
    return table.game.status == "signup" and "Sign in to join" in table.member().sees()


def a_moment_passes():
    tick()
    outbox.run_due()


def asks_for(name, *kinds):
    member = Member(name, email=f"{name.lower()}@example.org")
    unwanted = {"new-game", "replacement"} - {*kinds}
    chooses(member, off=[each for each in SWITCHES if each.rpartition("-")[0] in unwanted])
    return member


def told(member):
    """Every notice that they were ever given, oldest first."""
    outbox.run_due()
    return list(member.user.notices.order_by("pk").values_list("text", flat=True))
