"""What games do when something happens to an account."""

from collections.abc import Iterator
from typing import Any

from django.dispatch import receiver
from django.utils.translation import gettext as _

from games.selectors.afterwards import awards, own_data
from games.selectors.hosting import avoided, comments, first_steps, reviews
from games.services.hosting import account_deletion, departures, staffing
from games.studio.access import drafts_of
from mafia_site.accounts import signals
from mafia_site.accounts.models import User
from mafia_site.face import checklist


@receiver(signals.recovery_link_used)
def announce_recovery(user: User, issued_by: User | None, **_more: Any) -> None:
    names = {"name": user.username, "who": issued_by.username if issued_by else _("the operator")}
    text = _("%(name)s's password was reset with a link from %(who)s.") % names
    staffing.tell_moderators_of(user, text)


@receiver(signals.signed_out)
def wake_pages(user: User, **_more: Any) -> None:
    staffing.wake_pages_of(user)


@receiver(signals.member_banned)
def carry_on_without(user: User, **_more: Any) -> None:
    departures.let_go(user, banned=True)


@receiver(signals.member_unbanned)
def take_back(user: User, **_more: Any) -> None:
    departures.take_back(user)


@receiver(signals.member_leaving)
def let_go(user: User, **_more: Any) -> None:
    account_deletion.let_go(user)


@receiver(checklist.gathering_steps)
def add_steps(user: User, **_more: Any) -> list[checklist.Step]:
    return first_steps.of(user)


@receiver(signals.member_exporting)
def export(user: User, **_more: Any) -> Iterator[tuple[str, object]]:
    yield from own_data.files(user)
    if written := comments.written_by(user):
        yield "comments.json", written
    if reviewed := reviews.record_of(user):
        yield "reviews.json", reviewed
    if listed := avoided.export(user):
        yield "avoid-list.json", listed
    if votes := awards.export(user):
        yield "award-votes.json", votes
    for draft in drafts_of(user).iterator(10):
        yield f"setups/{draft.slug}.toml", draft.source
