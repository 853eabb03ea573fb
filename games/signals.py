"""How other apps hear of games. Each is sent under the game's lock, before its row is saved."""

from django.dispatch import Signal

# `game`, which has ended or been abandoned.
game_ended = Signal()
