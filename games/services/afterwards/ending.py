"""End a game: store its outcome and each seat's result, and tell the players."""

from django.urls import reverse
from django.utils.translation import gettext as _

from games import engine, signals
from games.models import ALL, Game, Phase, Seat
from games.selectors.afterwards import awards
from games.services import record
from games.services.afterwards import win_tallies
from games.services.locking import LockedGame
from games.services.moderating import queue
from games.services.notices import chat, notifying


def finish(locked: LockedGame) -> None:
    game, phase, narrator = locked.game, locked.phase, locked.narrator
    revealed = engine.perspective(game.state, engine.Onlooker.MODERATOR)
    ending = revealed.ending
    assert ending is not None

    game.status = Game.Status.ABANDONED if ending.abandoned else Game.Status.ENDED
    game.ended_at, game.outcome = locked.now, narrator.ending(ending)
    if phase.status != Phase.Status.PUBLISHED:  # a ruling ended the game mid-phase
        record.mark_published(locked)

    for secret in revealed.secrets:
        seat = game.roster[secret.seat]
        seat.team_name = game.setup.teams[secret.casting.team].name
        seat.role_name = narrator.identity(secret.casting)
        seat.result = _result(ending, secret)
        seat.modkilled = secret.modkilled
    known = ["team_name", "role_name", "result", "modkilled"]
    Seat.objects.bulk_update(game.roster.values(), known)
    win_tallies.add(game, ending.teams)
    game.wants_replacement = False
    game.signups.all().delete()
    queue.settle(locked)
    text, path = _("%(game)s is over."), ""
    if awards.are_held(game):
        text = _("%(game)s is over. Vote for its awards.")
        path = reverse("awards", args=[game.slug])
    notifying.to_players(locked, text % {"game": game.title}, path)
    chat.of_the_result(locked)
    signals.game_ended.send(sender=Game, game=game)
    locked.touch(ALL)


def _result(ending: engine.Ending, secret: engine.SeatSecrets) -> str:
    if ending.abandoned:
        return ""
    if secret.seat in ending.seats:
        return "won"
    return "lost" if ending.teams or secret.modkilled else "draw"
