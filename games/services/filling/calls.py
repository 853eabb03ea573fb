"""Tell many members that a game wants players.

Under the game's lock this writes one row and one job. The outbox then tells members in batches.
"""

from django.db import transaction
from django.db.models import QuerySet

from games.models import Call, Game, Tenure
from games.selectors.filling import letters, rerun
from games.selectors.hosting import fair_shares
from games.services import limits
from games.services.locking import LockedGame
from mafia_site import outbox
from mafia_site.accounts.models import User
from mafia_site.embedded.write_queue import in_turn
from mafia_site.notifications import announcing, preferences
from mafia_site.notifications.models import Kind

JOB = "call"
BATCH = 100


def make(locked: LockedGame, kind: Kind, limit: limits.Limit | None = None) -> None:
    """`limit` counts against the game's maker, so handing the game over does not escape it."""
    game = locked.game
    maker = Game.objects.values_list(fair_shares.MAKER, flat=True).get(pk=game.pk)
    if limit:
        limit.require_room(Call.objects.filter(kind=kind, maker=maker))
    call = Call.objects.create(game=game, kind=kind, maker_id=maker, at=locked.now)
    if kind == Kind.INVITED or preferences.asking_for(kind).exists():
        outbox.queue(JOB, {"call": call.pk})


@in_turn()
@transaction.atomic
def tell_some(call_id: int) -> None:
    """Tell the next batch. Progress commits with the notices, so a repeated job repeats none."""
    call = Call.objects.select_for_update(no_key=True).filter(pk=call_id).first()
    if call is None or (letter := letters.of_a_call(call.kind, call.game)) is None:
        return
    rest = _audience(call).filter(pk__gt=call.told_up_to).order_by("pk")
    if not (members := list(rest.values_list("pk", flat=True)[:BATCH])):
        return
    kind, topic, about = Kind(call.kind), f"{call.game.slug}/call", {"game": call.game_id}
    announcing.on_the_site(kind, members, letter.title, letter.path, topic)
    announcing.beyond_the_site(kind, members, topic=topic, writer=letters.WRITER, about=about)
    call.told_up_to = members[-1]
    call.save(update_fields=["told_up_to"])
    if len(members) == BATCH:
        outbox.queue(JOB, {"call": call_id})


def _audience(call: Call) -> QuerySet[User]:
    game = call.game
    members = User.objects.filter(is_active=True).exclude(pk__in=game.moderators.values("user"))
    if call.kind == Kind.REPLACEMENT:
        members = members.filter(pk__in=preferences.asking_for(call.kind))
        if game.anonymous:  # To be passed over would show that a member has taken a seat.
            return members
        played = Tenure.objects.filter(seat__game=game, user__isnull=False)
        return members.exclude(pk__in=played.values("user"))
    members = members.exclude(pk__in=game.signups.exclude(user=None).values("user"))
    invited = rerun.players(game.invites_from_id or 0)
    if call.kind == Kind.INVITED:
        return members.filter(pk__in=invited)
    return members.filter(pk__in=preferences.asking_for(call.kind)).exclude(pk__in=invited)
