"""A member's own complaints and warnings, for their export. Never a complaint about them."""

from collections.abc import Iterator

from games.safety.models import Complaint, MemberWarning
from games.safety.selectors.cases import headline
from mafia_site.accounts.models import User


def files(member: User) -> Iterator[tuple[str, object]]:
    # Without the reported text: a replaced player may no longer read its channel (C19).
    sent = [
        {
            "about": headline(each),
            "reason": each.get_reason_display(),
            "words": each.words,
            "at": each.at,
            "dealt_with": each.settled_at,
        }
        for each in Complaint.objects.filter(reporter=member).defer("text")
    ]
    if sent:
        yield "reports.json", sent
    given = MemberWarning.objects.filter(member=member).order_by("pk")
    if warnings := list(given.values("text", "at")):
        yield "warnings.json", warnings
