"""Who may read and write a sign-up thread, or the review of a cast or a draft."""

from dataclasses import dataclass, replace

from django.db.models import QuerySet
from django.http import Http404, HttpRequest
from django.urls import reverse

from games.access.guards import signed_in
from games.access.recognising import recognise
from games.access.viewers import Viewer
from games.models import Comment, Game, Review
from games.studio.models import Draft
from mafia_site.accounts.models import User


@dataclass(frozen=True)
class Discussion:
    """One person's relation to a thread of comments. It has a `viewer` or a `draft`."""

    url: str
    user: User | None
    presides: bool  # may remove comments, and invite reviewers
    viewer: Viewer | None = None
    draft: Draft | None = None
    is_review: bool = True
    invitation: Review | None = None  # the user's own, unless they preside

    @property
    def subject(self) -> dict[str, Game | Draft | None]:
        """The field and value that tie a `Comment` or a `Review` to it."""
        return {"game": self.viewer.game} if self.viewer else {"draft": self.draft}

    @property
    def title(self) -> str:
        return self.draft.name if self.draft else str(self.subject["game"])

    @property
    def is_open(self) -> bool:
        """A game's threads close at its start.

        Afterwards a comment under an account's name could unmask an alias, let the dead speak, or
        tell a reviewer of the deal.
        """
        return self.viewer is None or self.viewer.game.status == Game.Status.SIGNUP

    @property
    def may_read(self) -> bool:
        return self.invitation is None or self.invitation.accepted_at is not None

    @property
    def comments(self) -> QuerySet[Comment]:
        assert self.may_read
        return Comment.objects.filter(**self.subject, is_review=self.is_review)

    @property
    def reviews(self) -> QuerySet[Review]:
        """The invitations that stand, accepted or not."""
        return Review.objects.filter(**self.subject, until=None)


def signup_thread(viewer: Viewer) -> Discussion:
    url = reverse("signup_thread", args=[viewer.game.slug])
    return Discussion(url, viewer.user, viewer.hosts or viewer.moderates, viewer, is_review=False)


def cast_review(request: HttpRequest, slug: str) -> Discussion:
    """The invitation is the way in, even to a game that its holder could not otherwise open."""
    return of_cast(recognise(slug, signed_in(request)))


def of_cast(viewer: Viewer) -> Discussion:
    url = reverse("cast_review", args=[viewer.game.slug])
    return _admitted(Discussion(url, viewer.user, viewer.moderates, viewer))


def of_draft(slug: str, user: User | None) -> Discussion:
    draft = Draft.objects.filter(slug=slug).first()
    if draft is None or user is None:
        raise Http404
    url = reverse("studio_review", args=[slug])
    return _admitted(Discussion(url, user, draft.owner_id == user.pk, draft=draft))


def _admitted(found: Discussion) -> Discussion:
    if found.presides:
        return found
    if not (invitation := found.user and found.reviews.filter(user=found.user).first()):
        raise Http404
    return replace(found, invitation=invitation)
