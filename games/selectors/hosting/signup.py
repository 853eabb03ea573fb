"""The sign-up page."""

from dataclasses import dataclass

from django.urls import reverse

from games.access import Viewer
from games.models import Game, Signup
from games.selectors.hosting import casts, draft, immunity, profiles, summary
from games.selectors.hosting.immunity import Standing
from games.selectors.play import people
from games.selectors.theme import voice
from games.selectors.theme.voice import Voice


@dataclass(frozen=True)
class Entrant:
    name: str
    avatar_url: str
    member: int | None  # none for a bot


@dataclass(frozen=True)
class Sheet:
    about: str
    description: str
    host: str
    host_plays: bool
    moderators: list[str]
    terms: list[tuple[str, str]]
    switches: list[str]
    cast: casts.Listing
    secret_hash: str
    minimum: int
    starts_when_full: bool
    joined: list[Entrant]
    waiting: list[Entrant]
    mine: str  # "joined", "waiting" or empty
    lacking: list[str]  # what the viewer's profile needs first
    may_run: bool
    moderates: bool
    invitation: str  # the invitation's path; empty except for the host and moderators
    immunity: list[Standing]
    has_draft: bool
    has_answered: bool  # the draft
    voice: Voice | None

    @property
    def short(self) -> int:
        return max(self.minimum - len(self.joined), 0)

    @property
    def has_bots(self) -> bool:
        return any(entrant.member is None for entrant in self.joined)


def _entrant(signup: Signup) -> Entrant:
    return Entrant(str(signup), signup.user.avatar_url if signup.user else "", signup.user_id)


def invitation(viewer: Viewer) -> str:
    game = viewer.game
    if game.visibility == Game.Visibility.INVITATION and (viewer.hosts or viewer.moderates):
        return reverse("game_invitation", args=[game.invitation])
    return ""


def is_waiting(viewer: Viewer) -> bool:
    return viewer.user is not None and viewer.game.signups.filter(user=viewer.user).exists()


def sheet(viewer: Viewer) -> Sheet:
    game, user = viewer.game, viewer.user
    switches = game.definition.switches
    signups = list(game.signups.select_related("user"))
    seated = [signup for signup in signups if not signup.waiting]
    mine = next((signup for signup in signups if user and signup.user == user), None)
    # In an anonymous game the waiting list is hidden, as it would reveal who a replacement is.
    names_the_waiting = viewer.moderates or not game.anonymous
    may_join = mine is None and not viewer.moderates
    return Sheet(
        game.definition.summary,
        game.description,
        game.host.username if game.host else "",
        game.host_plays,
        people.moderators(game),
        summary.terms(game),
        [switches[key].name for key in casts.switches(viewer)],
        casts.listing(viewer),
        game.secret_hash,
        game.minimum,
        game.starts_when_full,
        [_entrant(signup) for signup in seated],
        [_entrant(signup) for signup in signups if signup.waiting and names_the_waiting],
        "" if mine is None else "waiting" if mine.waiting else "joined",
        profiles.lacking(game, profiles.of_member(user)) if user and may_join else [],
        viewer.hosts or viewer.moderates,
        viewer.moderates,
        invitation(viewer),
        immunity.review(game, seated) if viewer.moderates else [],
        draft.is_held(game),
        mine is not None and mine.wishes is not None,
        voice.of(game),
    )
