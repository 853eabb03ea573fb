"""A short story for each death, with a hint at the victim's role and a clue to the killer (M21)."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from games import clues, engine
from games.models import MODS, Game
from games.selectors import profiles
from games.selectors.lines import Line

ALTERNATIVES = 5


@dataclass(frozen=True)
class Story:
    victim: str
    killer: str | None
    text: str
    clue: clues.Clue | None
    reveals: bool  # the game also says outright something of who the victim was

    def told_with(self, plain: str) -> str:
        return f"{self.text} {plain}" if self.reveals else self.text


def _used(game: Game) -> list[str]:
    printed = game.events.filter(audience=MODS, kind="clue", void=False)
    return [data["key"] for data in printed.values_list("data", flat=True)]


def tell(game: Game, deaths: Sequence[engine.Death]) -> dict[str, Story]:
    """By victim. Each story has dice of its own, so that it reads the same in every preview."""
    shows, with_clues = game.setup.table.death_shows, "clues" in game.options
    deaths = [death for death in deaths if death.cause != "modkill"]
    if not deaths or not (with_clues or "hint" in shows):
        return {}
    used, suspects, frozen = _used(game), game.state.living, profiles.for_clues(game)
    stories = {}
    for death in sorted(deaths, key=lambda death: int(death.seat)):
        rng = random.Random(f"{game.secret}/story/{game.state.phase.label}/{death.seat}")
        hints = game.setup.roles[death.role].hints
        hint = rng.choice(hints) if hints and "role" not in shows else ""
        clue = None
        if with_clues and death.killer is not None:
            clue = clues.choose_clue(death.killer, frozen, suspects=suspects, used=used, rng=rng)
            used.append(clue.key)
        text = clues.tell_death(
            game.names[death.seat],
            by_vote=game.state.phase.kind == "day",
            hint=hint,
            clue=clue.text if clue else "",
            rng=rng,
        )
        reveals = bool(set(shows) - {"hint"})
        stories[death.seat] = Story(death.seat, death.killer, text, clue, reveals)
    return stories


def alternatives(game: Game, story: Story) -> list[clues.Clue]:
    """Other clues to the same killer, for a moderator who would rather use one of them."""
    if story.killer is None or story.clue is None:
        return []
    used = [*_used(game), story.clue.key]
    found = clues.candidates(story.killer, profiles.for_clues(game), game.state.living, used)
    return found[:ALTERNATIVES]


def clue_lines(game: Game, story: Story, rewritten: str | None) -> list[Line]:
    """What each printed clue meant. Kept, so that none is drawn again and all can be explained."""
    if story.killer is None or story.clue is None:
        return []
    printed = [story.clue]
    if rewritten is not None:
        printed = [c for c in [story.clue, *alternatives(game, story)] if c.text in rewritten]
    return [
        Line(
            "clue",
            (MODS,),
            _("The clue at %(victim)s's death pointed to %(killer)s: %(why)s")
            % {
                "victim": game.names[story.victim],
                "killer": game.names[story.killer],
                "why": clue.why,
            },
            {"key": clue.key},
        )
        for clue in printed
    ]
