"""What a reviewer is shown, and which games they are then barred from (C19)."""

from dataclasses import dataclass, replace

from django.db.models import Q
from django.utils.translation import gettext as _

from games import setups
from games.access import Viewer
from games.access.discussions import Discussion
from games.models import Game, Review
from games.narration import rulebook
from games.selectors.hosting import casts
from mafia_site.accounts.models import User


@dataclass(frozen=True)
class Reviewer:
    name: str
    has_accepted: bool


def reviewers(found: Discussion) -> list[Reviewer]:
    rows = found.reviews.select_related("user")
    return [Reviewer(each.user.username, each.accepted_at is not None) for each in rows]


def standing(viewer: Viewer) -> str:
    """The viewer's part in the review of this game: "invited", "reviewer" or empty."""
    own = viewer.user and viewer.game.reviews.filter(user=viewer.user, until=None).first()
    return "" if not own else "reviewer" if own.accepted_at else "invited"


def cast_and_rules(found: Discussion) -> tuple[casts.Listing, rulebook.Rulebook]:
    """What the cast can deal, as its moderators read it. Neither depends on the deal."""
    assert found.viewer is not None
    assert found.may_read
    game, insider = found.viewer.game, replace(found.viewer, moderates=True, remembers=False)
    in_play = casts.in_play(insider)
    book = rulebook.write(game.definition, game.switches, game.options, whole=True, in_play=in_play)
    return casts.listing(insider), book


def why_barred_by_draft(game: Game, user: User, *, to_them: bool = False) -> str:
    """Why this member cannot play, if they have reviewed the draft that the game was made from."""
    key = game.setup_key
    if key in setups.shipped_ids():  # which saves most games the query
        return ""
    accepted = Review.objects.filter(user=user, accepted_at__isnull=False)
    if accepted.filter(Q(setup_key=key) | Q(library_key=key)).exists():
        if to_them:
            return _("You have reviewed this game's setup, and so have seen its secrets.")
        return _("%s has reviewed this game's setup, and so has seen its secrets.") % user.username
    return ""


def drafts_for(user: User) -> list[tuple[str, str]]:
    """The slug and name of each draft that a member reviews, or is invited to."""
    theirs = Review.objects.filter(user=user, until=None, draft__isnull=False)
    return list(theirs.values_list("draft__slug", "draft__name"))


def record_of(user: User) -> list[dict[str, object]]:
    """For a member's own data."""
    fields = ("game__slug", "setup_key", "at", "accepted_at", "until")
    names = ("game", "setup", "invited", "accepted", "until")
    rows = Review.objects.filter(user=user).values_list(*fields)
    return [dict(zip(names, row, strict=True)) for row in rows]
