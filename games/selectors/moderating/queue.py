"""What needs a moderator: in one game, or across all of theirs."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games import access
from games.access import Viewer
from games.models import PHASE_STATES, ClueOffer, Game, Phase, QueueItem, Seat
from games.selectors.hosting.summary import Summary, summary
from games.selectors.play import people
from games.selectors.play.people import Portrait
from mafia_site.accounts.models import User

Kind = QueueItem.Kind


@dataclass(frozen=True)
class Item:
    kind: str  # a `QueueItem.Kind`, "clue" or "review"
    headline: str
    number: int = 0
    seat: str = ""
    text: str = ""
    post_html: SafeString | None = None
    post_url: str = ""
    portrait: Portrait | None = None  # the killer's, to judge a clue by
    until: datetime | None = None


@dataclass(frozen=True)
class GameQueue:
    game: Summary
    items: list[Item]


def headline(viewer: Viewer, item: QueueItem) -> str:
    if item.is_passed_on:
        return _("A report about %s") % item.seat.name if item.seat else _("A report")
    name = item.seat.name if item.seat else _("a moderator")
    wording: dict[str, str] = {
        Kind.FLAG: _("A post by %(name)s is flagged"),
        Kind.QUESTION: _("%(name)s has written to the moderators"),
        Kind.DUE: _("%(name)s is due a modkill or a replacement"),
        Kind.REPLACEMENT: _("%(name)s asks to be replaced")
        if item.raised_by_id
        else _("%(name)s's seat needs a new player"),
        Kind.MANUAL: _("%(name)s's order of %(phase)s needs your ruling"),
        Kind.ACCOUNT: _("About the account of %(name)s"),
        Kind.STUCK: _("%(phase)s could not be closed"),
    }
    return wording[item.kind] % {"name": name, "phase": viewer.narrator.phase(item.phase.turn)}


def of_games(viewers: Sequence[Viewer]) -> list[list[Item]]:
    """The queue of each viewer's game, in a fixed number of queries."""
    assert all(viewer.moderates for viewer in viewers)
    running = [viewer.game for viewer in viewers if not viewer.game.is_over]
    offered = ClueOffer.objects.filter(
        phase__in=[game.phase_id for game in running], verdict=ClueOffer.Verdict.WAITING
    )
    waiting = QueueItem.objects.filter(game__in=running, settled_at=None)
    offers, items = defaultdict(list), defaultdict(list)
    for offer in offered.select_related("killer").order_by("killer__number"):
        offers[offer.killer.game_id].append(offer)
    for item in waiting.select_related("seat", "post", "phase").defer(*PHASE_STATES):
        items[item.game_id].append(item)
    return [list(_items(each, offers[each.game.pk], items[each.game.pk])) for each in viewers]


def of_game(viewer: Viewer) -> list[Item]:
    return of_games([viewer])[0]


def _items(viewer: Viewer, offers: list[ClueOffer], waiting: list[QueueItem]) -> Iterator[Item]:
    game, phase = viewer.game, viewer.phase
    if phase.status == Phase.Status.REVIEW:
        name = _("%s is in review") % viewer.narrator.phase(phase.turn)
        yield Item("review", name, until=phase.due_at)
    for offer in offers:
        key, name = offer.killer.key, _("%s offers a clue") % offer.killer.name
        yield Item("clue", name, seat=key, text=offer.text, portrait=people.portrait(game, key))
    for item in waiting:
        if not (item.kind == Kind.DUE and item.seat and item.seat.key not in game.state.living):
            yield _item(viewer, item)


def _item(viewer: Viewer, item: QueueItem) -> Item:
    post, url = item.post, ""
    if post:
        channel = next(each for each in viewer.channels if each.key == post.channel)
        url = f"{channel.url}posts/{post.number}/"
    html = SafeString(post.html) if post else None
    seat = item.seat.key if item.seat else ""
    return Item(item.kind, headline(viewer, item), item.number, seat, item.text, html, url)


def one(viewer: Viewer) -> GameQueue:
    return GameQueue(summary(viewer.game), of_game(viewer))


def across_games(user: User) -> list[GameQueue]:
    running = access.moderated_by(user).filter(status=Game.Status.RUNNING)
    games = list(running.defer(*PHASE_STATES).order_by("phase__due_at"))
    _load_rosters(games)
    queues = of_games([Viewer(game, user, moderates=True) for game in games])
    found = [GameQueue(summary(game), items) for game, items in zip(games, queues, strict=True)]
    return sorted(found, key=lambda each: not each.items)


def _load_rosters(games: list[Game]) -> None:
    rosters: defaultdict[int, dict[str, Seat]] = defaultdict(dict)
    for seat in Seat.objects.filter(game__in=games).order_by("number"):
        rosters[seat.game_id][seat.key] = seat
    for game in games:
        game.roster = rosters[game.pk]
