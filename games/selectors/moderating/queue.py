"""What needs a moderator: in one game, or across all of theirs."""

from dataclasses import dataclass
from datetime import datetime

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games import access
from games.access import Viewer
from games.models import PHASE_STATES, ClueOffer, Game, Phase, QueueItem
from games.selectors import people, thread
from games.selectors.people import Portrait
from games.selectors.summary import Summary, summary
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
    name = item.seat.name if item.seat else _("a moderator")
    wording: dict[str, str] = {
        Kind.FLAG: _("A post by %(name)s is flagged"),
        Kind.QUESTION: _("%(name)s has written to the moderators"),
        Kind.DUE: _("%(name)s is due a modkill or a replacement"),
        Kind.REPLACEMENT: _("%(name)s asks to be replaced"),
        Kind.MANUAL: _("%(name)s's order of %(phase)s needs your ruling"),
        Kind.ACCOUNT: _("About the account of %(name)s"),
        Kind.STUCK: _("%(phase)s could not be closed"),
    }
    return wording[item.kind] % {"name": name, "phase": viewer.narrator.phase(item.phase.turn)}


def of_game(viewer: Viewer) -> list[Item]:
    assert viewer.moderates
    game, phase, found = viewer.game, viewer.phase, list[Item]()
    if game.is_over:
        return []
    if phase.status == Phase.Status.REVIEW:
        name = _("%s is in review") % viewer.narrator.phase(phase.turn)
        found.append(Item("review", name, until=phase.due_at))
    offers = phase.clue_offers.filter(verdict=ClueOffer.Verdict.WAITING).select_related("killer")
    for offer in offers.order_by("killer__number"):
        key, name = offer.killer.key, _("%s offers a clue") % offer.killer.name
        found.append(Item("clue", name, 0, key, offer.text, portrait=people.portrait(game, key)))
    waiting = game.queue.filter(settled_at=None).select_related("seat", "post", "phase")
    dead = [seat for key, seat in game.roster.items() if key not in game.state.living]
    waiting = waiting.exclude(kind=Kind.DUE, seat__in=dead).defer(*PHASE_STATES)
    return [*found, *(_item(viewer, item) for item in waiting)]


def _item(viewer: Viewer, item: QueueItem) -> Item:
    post, url = item.post, ""
    if post:
        channel = next(each for each in viewer.channels if each.key == post.channel)
        url = f"{thread.address(viewer, channel)}posts/{post.number}/"
    html = SafeString(post.html) if post else None
    seat = item.seat.key if item.seat else ""
    return Item(item.kind, headline(viewer, item), item.number, seat, item.text, html, url)


def one(viewer: Viewer) -> GameQueue:
    return GameQueue(summary(viewer.game), of_game(viewer))


def across_games(user: User) -> list[GameQueue]:
    running = access.moderated_by(user).filter(status=Game.Status.RUNNING)
    found = [one(Viewer(game, user, moderates=True)) for game in running.order_by("phase__due_at")]
    return sorted(found, key=lambda each: not each.items)
