"""How much of a character a death may show (S3, M21, K54 to K56).

A missing card would tell as much as a card. So where one death could show less than the truth and
look like any other, no death shows a card. An infested Marine must flip as an honest one does.
"""

import re
from html import unescape

from django.utils.translation import gettext as _

from games.engine import Casting, Identity, Setup
from games.engine.knowledge.identities import visible
from games.markup.pictures import PLAY_LINK
from games.models import Character, Game
from games.narration import Narrator
from games.narration.in_play import narrowed
from games.selectors.hosting import casts
from games.selectors.play.event_texts import Line
from games.selectors.theme import naming
from mafia_site.names import fold

_ANYONE = Identity("?", "?", ("?",))


def changes_roles(game: Game) -> bool:
    """Whether something in the cast can change a seat's role or team."""
    cast = casts.cast(game, len(game.roster) or game.size)
    abilities = narrowed(game.setup, frozenset(cast.castings), is_drawn=cast.is_secret).abilities
    return any("recast" in effect.causes for each in abilities.values() for effect in each.effects)


def _why_unsure(game: Game) -> str:
    """Why the role in a flip may not be the one that a character was written for."""
    traits = game.setup.traits.values()
    if any(each.flips(_ANYONE) not in (_ANYONE, Identity()) for each in traits):
        return _("In this setup a death can show a false role.")
    # Only an announced cast may decide this, or the first card would tell what is not in the game.
    if game.setup.table.cast_shows == "roles" and changes_roles(game):
        return _("In this cast a player's role or team can change.")
    return ""


def _tells_the_team(setup: Setup) -> bool:
    shows = setup.table.death_shows
    is_implied = all(len(role.teams) == 1 for role in setup.roles.values())
    is_hidden = any(each.team for each in setup.overlays.values())
    return "team" in shows or ("role" in shows and is_implied and not is_hidden)


def why_no_cards(game: Game) -> str:
    """Why no death in this game may tell who a character was. Empty if one may."""
    setup, shows = game.setup, game.setup.table.death_shows
    if not (
        "role" in shows and _tells_the_team(setup) and ("overlay" in shows or not setup.overlays)
    ):
        return _("In this setup a death shows only part of who a player was, or nothing.")
    return _why_unsure(game)


def telling_word(game: Game, character: Character, html: str) -> str:
    """A name in a death's story that the death may not show, or "" if it has none."""
    setup, shows = game.setup, game.setup.table.death_shows
    narrator, is_cardless = Narrator(setup, {}), bool(why_no_cards(game))
    shown = visible(setup, character.casting, alive=False).overlays
    words = [narrator.name("overlays", key) for key in character.overlays if key not in shown]
    names = []
    if is_cardless:
        is_unsure = bool(_why_unsure(game))
        own = [(narrator.name("overlays", key), "overlay" in shows) for key in shown]
        own.append((narrator.name("roles", character.role), "role" in shows))
        own.append((narrator.name("teams", character.team), _tells_the_team(setup)))
        words += [word for word, is_shown in own if is_unsure or not is_shown]
        told = [word for word, _is_shown in own if word not in words]
        names = [character.name, *naming.parts(character.name, but=told)]
    html = PLAY_LINK.sub("", html)
    # A picture's description is read out, so it counts.
    bare = re.sub(r'<img\b[^>]*?\salt="([^"]*)"[^>]*>|<[^>]+>', lambda tag: tag[1] or "", html)
    text = fold(unescape(f"{bare} {re.sub('<[^>]+>', ' ', html)}"))
    if is_cardless and character.picture and character.picture in html:
        return f"picture:{character.picture}"
    found = [name for name in names if naming.is_in(text, name)]
    found += [word for word in words if naming.is_in(text, word, may_be_plural=True)]
    return found[0] if found else ""


def is_hidden(game: Game, died: Line) -> bool:
    """Whether all can see that this death shows less than deaths here do.

    So it does if a moderator has rewritten the line to leave the role out.
    """
    if not {"team", "role"} & {*game.setup.table.death_shows}:
        return False
    narrator, data = Narrator(game.setup, {}), died.data
    names = [narrator.name(f"{part}s", data[part]) for part in ("role", "team") if data.get(part)]
    return not names or fold(names[0]) not in fold(died.text)


def is_outdated(game: Game, character: Character, now: Casting) -> bool:
    """Whether a death would show another casting than the character was written for."""
    if _why_unsure(game):
        return False  # No card is shown, and a story names nothing.
    then, now = (visible(game.setup, each, alive=False) for each in (character.casting, now))
    parts = {"team": "team", "role": "role", "overlay": "overlays"}
    shown = [parts[each] for each in game.setup.table.death_shows if each in parts]
    return any(getattr(then, part) != getattr(now, part) for part in shown)
