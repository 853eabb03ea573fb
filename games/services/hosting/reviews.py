"""Invite colleagues to review a cast or a draft. Accepting bars them from playing it (C19)."""

from django.utils import timezone
from django.utils.translation import gettext as _

from games import access
from games.access.discussions import Discussion
from games.models import Game, Review, Watcher
from games.services import limits
from games.services.hosting import comments
from games.services.locking import Declined
from mafia_site.accounts.models import User
from mafia_site.accounts.notices import notify_all

PART = Watcher.Part.REVIEWER


def invite(asked: Discussion, user: User) -> None:
    with comments.changing(asked) as (found, locked):
        _require_presiding(found)
        comments.require_open(found)
        if why_not := _why_not_invite(found, user):
            raise Declined(why_not % user.username)
        limits.REVIEWERS.require_room(found.reviews)
        limits.REVIEWERS_A_DAY.require_room(Review.objects.filter(invited_by=found.user))
        Review.objects.create(
            **found.subject,
            setup_key=found.draft.slug if found.draft else "",
            library_key=found.draft.library_slug if found.draft else "",
            user=user,
            invited_by=found.user,
            at=timezone.now(),
        )
        comments.note(locked, _("Invited %s to review the cast.") % user.username)
        text = _("%(name)s invites you to review %(title)s.")
        text %= {"name": found.user, "title": found.title}
        notify_all([user.pk], text, found.url, f"{found.url}invited")


def _require_presiding(found: Discussion) -> None:
    if not found.presides:
        raise Declined(_("You cannot choose the reviewers here."))


def _why_not_invite(found: Discussion, user: User) -> str:
    """A draft's author is not told who plays it, which under aliases may be a secret."""
    if not user.is_active:
        return _("%s cannot sign in to the site.")
    if user.pk in comments.presiders(found):
        return _("%s can read all of it already.")
    if found.reviews.filter(user=user).exists():
        return _("%s has been invited already.")
    if found.viewer and found.viewer.game.signups.filter(user=user).exists():
        return _("%s has signed up for this game, and must leave it before they can review it.")
    return ""


def accept(asked: Discussion) -> None:
    with comments.changing(asked) as (found, locked):
        review, now = found.invitation, timezone.now()
        if review is None or review.accepted_at:
            return
        comments.require_open(found)
        user = review.user
        if game := _game_joined(review):
            text = _("You have joined %s. You can review this only if you leave that game first.")
            raise Declined(text % game.title)
        review.accepted_at = now
        review.save()
        if locked:
            Watcher.objects.update_or_create(
                game=locked.game,
                user=user,
                part=PART,
                defaults={"until": None},
                create_defaults={"since": now},
            )
        _tell(found, _("%(name)s has agreed to review %(title)s."), user)


def _game_joined(review: Review) -> Game | None:
    """A live game that the review would spoil, and that its reviewer plays in or waits for."""
    games = Game.objects.filter(status__in=Game.LIVE).order_by("pk")
    if review.game_id:
        games = games.filter(pk=review.game_id)
    else:
        games = games.filter(setup_key__in=[review.setup_key, review.library_key])
        games = games.exclude(pace=Game.Pace.PRACTICE)
        # Under their locks, so that nobody joins and accepts at once.
        list(games.select_for_update(no_key=True).values_list("pk"))
    theirs = access.games_of(review.user).filter(pk__in=games)
    return theirs.exclude(pk__in=access.moderated_by(review.user)).first()


def _tell(found: Discussion, text: str, user: User) -> None:
    text %= {"name": user.username, "title": found.title}
    notify_all(comments.presiders(found), text, found.url)


def step_down(asked: Discussion) -> None:
    """Decline an invitation, or give up a review."""
    with comments.changing(asked) as (found, _locked):
        if review := found.invitation:
            _end(review)
            _tell(found, _("%(name)s is not reviewing %(title)s."), review.user)


def withdraw(asked: Discussion, name: str) -> None:
    with comments.changing(asked) as (found, locked):
        _require_presiding(found)
        if not (review := found.reviews.filter(user__in=User.objects.named(name)).first()):
            raise Declined(_("%s is no longer a reviewer.") % name)
        _end(review)
        comments.note(locked, _("Withdrew %s's invitation to review the cast.") % review.user)
        text = _("Your invitation to review %s was withdrawn.") % found.title
        notify_all([review.user_id], text, "", f"{found.url}invited")


def _end(review: Review) -> None:
    review.until = timezone.now()
    review.save()
    watching = Watcher.objects.filter(game=review.game_id, user=review.user, part=PART, until=None)
    watching.update(until=review.until)
