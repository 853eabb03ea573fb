"""Write and remove comments, in a sign-up thread or a review."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games import markup
from games.access import discussions
from games.access.discussions import Discussion
from games.models import ALL, Comment, LogLine
from games.services import limits
from games.services.locking import Declined, LockedGame, locked_for
from games.services.moderating import log
from games.studio.models import Draft
from mafia_site.accounts.notices import nudge

LONGEST = 5000


@contextmanager
def changing(found: Discussion) -> Iterator[tuple[Discussion, LockedGame | None]]:
    """Lock the game or the draft, and find out again who is asking."""
    if found.viewer:
        with locked_for(found.viewer) as locked:
            again = discussions.of_cast if found.is_review else discussions.signup_thread
            yield again(locked.viewer), locked
            if not found.is_review:
                locked.touch(ALL)
    else:
        assert found.draft is not None
        with transaction.atomic():
            Draft.objects.select_for_update(no_key=True).filter(pk=found.draft.pk).first()
            yield discussions.of_draft(found.draft.slug, found.user), None


def require_open(found: Discussion) -> None:
    if not found.is_open:
        raise Declined(_("Sign-ups for this game are over, so this can now only be read."))


def note(locked: LockedGame | None, text: str) -> None:
    """Put an act in the moderators' log. A draft has none."""
    if locked:
        log.write(locked, LogLine.Kind.PEOPLE, text)


def presiders(found: Discussion) -> list[int]:
    if found.viewer:
        return list(found.viewer.game.serving_moderators.values_list("user", flat=True))
    assert found.draft is not None
    return [found.draft.owner_id]


def _parsed(text: str) -> markup.Parsed:
    if (length := len(text.replace("\r\n", "\n"))) > LONGEST:
        refusal = _("A comment can have at most %(limit)s characters, and this one has %(count)s.")
        raise Declined(refusal % {"limit": f"{LONGEST:,}", "count": f"{length:,}"})
    try:
        return markup.parse(text, {}, votes=False)
    except markup.PostError as error:
        raise Declined(str(error)) from None


def add(asked: Discussion, text: str) -> None:
    parsed = _parsed(text)  # before the lock is taken
    with changing(asked) as (found, _locked):
        require_open(found)
        assert found.user is not None
        if not found.may_read:
            raise Declined(_("Accept the invitation first."))
        own = found.comments.filter(author=found.user)
        last = own.filter(limits.recent(limits.MINUTE)).order_by("number").last()
        if last and last.source == parsed.source:  # The form was sent twice.
            return
        for limit in (limits.COMMENTS_A_MINUTE, limits.COMMENTS_A_DAY):
            limit.require_room(Comment.objects.filter(author=found.user))
        limits.COMMENTS_IN_A_THREAD.require_room(own)
        Comment.objects.create(
            **found.subject,
            is_review=found.is_review,
            number=found.comments.count() + 1,
            author=found.user,
            source=parsed.source,
            html=parsed.html,
            at=timezone.now(),
        )
        if found.is_review:
            reviewers = found.reviews.exclude(accepted_at=None).values_list("user", flat=True)
            others = {*presiders(found), *reviewers} - {found.user.pk}
            news = _("There is a new comment in the review of %s.") % found.title
            nudge(others, news, found.url, found.url)


def set_removed(asked: Discussion, number: int, *, removed: bool) -> None:
    with changing(asked) as (found, locked):
        if not found.presides:
            raise Declined(_("You cannot remove or restore comments here."))
        if found.comments.filter(number=number, is_removed=not removed).update(is_removed=removed):
            text = _("Removed comment %(number)d of %(thread)s.")
            if not removed:
                text = _("Restored comment %(number)d of %(thread)s.")
            thread = _("the review") if found.is_review else _("the sign-up thread")
            note(locked, text % {"number": number, "thread": thread})
