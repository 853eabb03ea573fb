"""The engine's events, refusals and values as plain sentences."""

from games.narration.narrator import Narrator

__all__ = ["Narrator"]
