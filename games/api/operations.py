"""The API's routes. Their docstrings are its reference."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.http import HttpRequest, QueryDict
from django.utils import timezone
from django.utils.translation import gettext as _
from ninja import Body, Router
from ninja.params.functions import Path, Query
from pydantic import BaseModel

from games import access, engine
from games.access import Channel, Viewer
from games.api import selectors, shapes
from games.forms.play import move_forms
from games.services.locking import Declined
from games.services.play import orders
from games.services.thread import posting, reacting
from mafia_site.accounts.views.submissions import signed_in

View = TypeVar("View", bound=Callable[..., Any])
FROM_THE_START: Any = Query(0, ge=0, le=shapes.LARGEST)
A_PAGE: Any = Query(50, ge=1, le=200)
A_POST: Any = Path(..., ge=0, le=shapes.LARGEST)
POSTS = "/games/{slug}/channels/{handle}/posts"

router = Router()


def _route(method: str, path: str, name: str, gives: type[BaseModel]) -> Callable[[View], View]:
    refusals = (400, 401, 404, 409, 503) if method == "POST" else (400, 401, 404, 503)
    return router.api_operation(
        [method],
        path,
        response={200: gives, **dict.fromkeys(refusals, shapes.Problem)},
        url_name=f"api_{name}",
        operation_id=f"{method.lower()}_{name}",
    )


def _channel(viewer: Viewer, handle: str) -> Channel:
    return access.channel(viewer, "" if handle == selectors.THREAD else handle)


def _require_keys(viewer: Viewer, *seats: str) -> None:
    """Refuse a name sent in place of a seat's key, more helpfully than the engine would."""
    for seat in seats:
        if seat not in viewer.game.roster:
            raise Declined(
                _("“%s” is no seat’s key. Give a `seat` from the game’s `seats`, not a name.")
                % seat
            )


@_route("GET", "/games", "games", shapes.Games)
def list_games(
    request: HttpRequest,
    mine: bool = False,
    status: shapes.Status | None = None,
    offset: int = FROM_THE_START,
    limit: int = A_PAGE,
) -> shapes.Games:
    """The public games and your own, newest first."""
    return selectors.games(signed_in(request), mine=mine, status=status, offset=offset, limit=limit)


@_route("GET", "/games/{slug}", "game", shapes.Game)
def read_game(request: HttpRequest, slug: str) -> shapes.Game:
    """Its phase, its seats, and the channels that you may read."""
    return selectors.game(access.viewer(request, slug), timezone.now())


@_route("GET", POSTS, "posts", shapes.Posts)
def read_posts(
    request: HttpRequest, slug: str, handle: str, after: int = FROM_THE_START, limit: int = A_PAGE
) -> shapes.Posts:
    """The posts numbered above `after`, oldest first. The game thread's handle is `thread`."""
    viewer = access.started(request, slug)
    return selectors.posts(viewer, _channel(viewer, handle), after, limit, timezone.now())


@_route("GET", "/games/{slug}/count", "count", shapes.Counted)
def read_count(request: HttpRequest, slug: str) -> shapes.Counted:
    """The public vote count."""
    return selectors.counted(access.started(request, slug))


@_route("GET", "/games/{slug}/perspective", "perspective", shapes.Perspective)
def read_perspective(request: HttpRequest, slug: str) -> shapes.Perspective:
    """Your role, results, ballot, standing orders and legal orders."""
    return selectors.perspective(access.started(request, slug))


@_route("POST", POSTS, "posts", shapes.Sent)
def send_post(
    request: HttpRequest, slug: str, handle: str, body: Body[shapes.NewPost]
) -> shapes.Sent:
    """A bold vote in the text counts, as it does on a page."""
    viewer = access.started(request, slug)
    draft = posting.Draft(
        body.text,
        body.phase,
        body.idempotency_key,
        body.without_vote,
        body.despite_claims,
        body.meant,
    )
    sent = posting.send(viewer, _channel(viewer, handle).handle, draft)
    return shapes.Sent(number=sent.number, remark=sent.remark)


@_route("POST", POSTS + "/{post}/reactions", "reactions", shapes.Done)
def react(
    request: HttpRequest, slug: str, handle: str, body: Body[shapes.NewReaction], post: int = A_POST
) -> shapes.Done:
    """React to the post with this number, where you could post just now."""
    viewer = access.started(request, slug)
    changed = reacting.react(
        viewer,
        _channel(viewer, handle).handle,
        post,
        body.emoji,
        phase=body.phase,
        take_back=body.take_back,
        nameless=body.nameless,
    )
    return shapes.Done(changed=changed)


@_route("POST", "/games/{slug}/vote", "vote", shapes.Done)
def vote(request: HttpRequest, slug: str, body: Body[shapes.NewBallot]) -> shapes.Done:
    """Unless it is private, this also writes the post that makes the vote."""
    viewer = access.player(request, slug)
    if body.option not in (engine.ABSTAIN, engine.NO_ELIMINATION):
        _require_keys(viewer, body.option)
    cast = orders.vote_privately if body.private else posting.vote
    return shapes.Done(changed=cast(viewer, body.option, phase=body.phase))


@_route("POST", "/games/{slug}/order", "order", shapes.Done)
def give_order(request: HttpRequest, slug: str, body: Body[shapes.NewOrder]) -> shapes.Done:
    """One of the `legal_orders` in your perspective."""
    viewer, form = access.player(request, slug), QueryDict(mutable=True)
    me, form["clue"] = viewer.audience, body.clue
    order = engine.Order(me, body.actor or me, body.ability, (*body.targets,), body.choice or None)
    _require_keys(viewer, order.actor, *order.targets)
    changed = orders.give(viewer, order, phase=body.phase, clue=move_forms.clue(form))
    return shapes.Done(changed=changed)


@_route("POST", "/games/{slug}/withdraw", "withdraw", shapes.Perspective)
def withdraw_order(
    request: HttpRequest, slug: str, body: Body[shapes.Withdrawal]
) -> shapes.Perspective:
    """Gives your perspective as it then stands."""
    viewer = access.player(request, slug)
    actor = body.actor or viewer.audience
    _require_keys(viewer, actor)
    orders.withdraw(viewer, actor, body.ability, phase=body.phase)
    return selectors.perspective(access.started(request, slug))
