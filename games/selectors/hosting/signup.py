"""The sign-up page."""

from dataclasses import dataclass

from django.urls import reverse

from games.access import Viewer, discussions
from games.models import Game, Signup
from games.selectors.afterwards import finishing
from games.selectors.filling import coming
from games.selectors.hosting import casts, comments, draft, immunity, profiles, reviews, summary
from games.selectors.hosting.immunity import Standing
from games.selectors.play import people, replacements
from games.selectors.theme import voice
from games.selectors.theme.voice import Voice


@dataclass(frozen=True)
class Partner:
    """Someone who shares another's seat, or has asked to."""

    name: str
    owner: str
    shared_name: str
    is_agreed: bool
    record: str  # of finishing games


@dataclass(frozen=True)
class Entrant:
    name: str
    avatar_url: str
    member: int | None  # none for a bot
    record: str  # of finishing games
    partner: Partner | None = None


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
    comments: comments.Thread
    review: str  # "invited", "reviewer" or empty
    barred: str  # why the viewer cannot play
    may_share: bool
    sharing: Partner | None  # the viewer's own request
    requests: list[Partner]  # to share the viewer's seat
    voice: Voice | None
    queue: coming.Standing | None

    @property
    def short(self) -> int:
        return max(self.minimum - len(self.joined), 0)

    @property
    def has_bots(self) -> bool:
        return any(entrant.member is None for entrant in self.joined)


def _entrant(signup: Signup, record: str, partner: Partner | None = None) -> Entrant:
    avatar_url = signup.user.avatar_url if signup.user else ""
    return Entrant(str(signup), avatar_url, signup.user_id, record, partner)


def _partners(game: Game, records: dict[Signup, str]) -> dict[Signup, Partner]:
    names = {signup.pk: str(signup) for signup in records}
    return {
        each: Partner(
            str(each),
            names[each.shares_id],
            "" if game.anonymous else each.shared_name,
            each.is_agreed,
            record,
        )
        for each, record in records.items()
        if each.shares_id
    }


def _shareable(game: Game, signups: list[Signup]) -> list[str]:
    """Under aliases a seat that is already shared is offered too, since that is a secret."""
    if not game.allows_pairs or game.status != Game.Status.SIGNUP or game.is_queued:
        return []
    shared = {each.shares_id for each in signups if each.is_agreed and not game.anonymous}
    return [str(s) for s in signups if s.user and not s.waiting and s.pk not in shared]


def seats_to_share(viewer: Viewer) -> list[str]:
    return _shareable(viewer.game, list(viewer.game.signups.select_related("user")))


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
    records = finishing.with_records(game.signups.all())
    signups = list(records)
    seated = [signup for signup in signups if not signup.waiting]
    mine = next((signup for signup in signups if user and signup.user == user), None)
    # In an anonymous game the waiting list is hidden, as it would reveal who a replacement is. So
    # are the pairs, as an alias with two voices would be known by them.
    names_the_waiting = viewer.moderates or not game.anonymous
    may_join = mine is None and not viewer.moderates
    partners = _partners(game, records)
    waiting = [each for each in signups if each.waiting and each not in partners]
    pairs = {s.shares_id: each for s, each in partners.items() if s.is_agreed and names_the_waiting}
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
        [_entrant(signup, records[signup], pairs.get(signup.pk)) for signup in seated],
        [_entrant(signup, records[signup]) for signup in waiting if names_the_waiting],
        "" if mine is None else "waiting" if mine.waiting else "joined",
        profiles.lacking(game, profiles.of_member(user)) if user and may_join else [],
        viewer.hosts or viewer.moderates,
        viewer.moderates,
        invitation(viewer),
        immunity.review(game, seated) if viewer.moderates else [],
        draft.is_held(game),
        mine is not None and mine.wishes is not None,
        comments.latest(discussions.signup_thread(viewer)),
        reviews.standing(viewer),
        replacements.why_not(game, user, to_them=True) if user and may_join else "",
        bool(_shareable(game, signups)),
        partners.get(mine) if mine else None,
        [each for signup, each in partners.items() if mine and signup.shares_id == mine.pk],
        voice.of(game),
        coming.standing(game),
    )
