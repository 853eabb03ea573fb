"""What a player's post means to bots and to the table of claims."""

from dataclasses import replace

from games import markup
from games.access import Channel, Viewer
from games.bots import listening
from games.bots.speech import Speech
from games.models import Game
from games.selectors.study import public_record


def nights_over(game: Game) -> int:
    return game.setup.table.nights_before(game.state.phase)


def of_a_post(viewer: Viewer, channel: Channel, parsed: markup.Parsed) -> Speech | None:
    """None if nobody would have a use for it."""
    game, seat = viewer.game, viewer.seat
    if seat is None or game.is_over or channel.is_line or channel.is_side:
        return None
    may_claim = channel.is_thread and game.allows_claims
    if not (game.has_bots or (may_claim and listening.may_claim(parsed.plain))):
        return None
    is_secret = public_record.has_secret_roles(game)
    ear = listening.ear_for(game.setup, (*game.names.items(),), is_secret=is_secret)
    speech = ear.understand(parsed.plain, seat.key, nights_over(game))
    if not game.has_bots:
        claimed = Speech(speech.role, speech.findings, corrections=speech.corrections)
        return None if claimed == Speech() else claimed
    # A person's vote is a suspicion too. Under aliases a bot cannot tell whose vote it is.
    if parsed.option in game.roster and parsed.option != seat.key and not game.anonymous:
        trusts = (*(each for each in speech.trusts if each != parsed.option),)
        suspects = (*dict.fromkeys([parsed.option, *speech.suspects]),)
        wishes = speech.wishes if speech.to else ()
        return replace(speech, suspects=suspects, trusts=trusts, wishes=wishes)
    return speech


def concerns_a_bot(game: Game, channel: Channel, speech: Speech) -> bool:
    named = (*speech.to, *speech.suspects, *speech.trusts, *(f.seat for f in speech.findings))
    is_for_all = game.pace == Game.Pace.PRACTICE or not channel.is_thread
    return is_for_all or any(game.roster[seat].is_bot for seat in (*named, speech.about) if seat)
