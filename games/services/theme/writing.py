"""Write a game's opening post, house rules, stories and characters.

The log is public at the end, so it never quotes a story: one may never be told.
"""

from typing import NamedTuple

from django.utils.translation import gettext as _

from games import markup
from games.access import Viewer
from games.models import ALL, Character, Game, LogLine, Story
from games.selectors.theme import book, characters, flips, lateness, pictures, places
from games.services import limits
from games.services.locking import Declined, LockedGame
from games.services.moderating import log
from games.services.notices import notifying
from games.services.theme import telling


class Text(NamedTuple):
    source: str = ""
    html: str = ""


class Overtaken(Declined):
    """Something else was saved after the form was drawn. `version` lets it be sent again."""

    def __init__(self, version: str) -> None:
        super().__init__(
            _(
                "Not saved: this was changed in another tab, or by another moderator, after you "
                "opened it. Read the newer version on the Theme page, in a new tab. To replace it "
                "with yours, save again."
            )
        )
        self.version = version


def _require_current(version: str, saved: dict[str, str], wanted: dict[str, str]) -> None:
    if version and saved != wanted and version != book.version(saved):
        raise Overtaken(book.version(saved))


def rendered(viewer: Viewer, source: str) -> Text:
    """Format a text as a post is, but with no votes or mentions."""
    if not source:
        return Text()
    try:
        parsed = markup.parse(source, {}, votes=False, album=characters.album(viewer.game))
    except markup.PostError as error:
        raise Declined(str(error)) from None
    require_pictures(viewer, *parsed.pictures)
    return Text(parsed.source, parsed.html)


def require_pictures(viewer: Viewer, *names: str) -> None:
    shelf = viewer.game.pictures.filter(channel=pictures.SHELF)
    if names and shelf.filter(name__in=names).count() < len({*names}):
        raise Declined(_("One of these pictures is not this theme's. Add it again here."))


def _note(locked: LockedGame, what: str) -> None:
    locked.game.is_themed = True
    log.write(locked, LogLine.Kind.DRAFT, _("Edited the theme: %s.") % what)


def _keep(game: Game, occasion: str, text: Text) -> None:
    if text.source:
        game.stories.update_or_create(occasion=occasion, defaults=text._asdict())
    else:
        game.stories.filter(occasion=occasion).delete()


def write(viewer: Viewer, occasion: str, text: Text, version: str = "") -> None:
    """Keep the opening post, the house rules, or a dawn's or dusk's story. Empty, it is removed."""
    with log.managing(viewer) as locked:
        game, before = locked.game, book.source(locked.viewer, occasion)
        if text.source == before:
            return
        if text.source and (why_not := lateness.why_closed(game, occasion)):
            raise Declined(why_not)
        _require_current(version, {"text": before}, {"text": text.source})
        if not before and occasion not in (Story.OPENING, Story.RULES):
            limits.STORIES.require_room(game.stories.filter(occasion__regex="^(dawn|dusk)-"))
        _keep(game, occasion, text)
        _note(locked, book.title(occasion))
        if occasion in (Story.OPENING, Story.RULES):
            locked.touch(ALL)
            if game.phase_id:
                telling.amend_the_opening(locked, occasion)


def portray(
    viewer: Viewer,
    place: str,
    *,
    name: str,
    picture: str,
    text: Text,
    claim: Text,
    death: Text,
    version: str = "",
) -> None:
    """Keep a place's character and the story of its death. With nothing in either, remove them."""
    require_pictures(viewer, *filter(None, [picture]))
    with log.managing(viewer) as locked:
        game = locked.game
        character = game.characters.filter(place=place).first() or Character(game=game, place=place)
        casting = book.castings(game).get(place) or (character.casting if character.pk else None)
        if casting is None:
            raise Declined(_("The cast has changed, and no longer has this place."))
        texts = {"text": text.source, "claim": claim.source, "death": death.source}
        wanted = {"name": name, "portrait": picture, **texts}
        _require_current(version, book.typed(locked.viewer, place), wanted)
        before = characters.flavour(game, character)
        character.team, character.role = casting.team, casting.role
        character.overlays, character.name, character.picture = [*casting.overlays], name, picture
        character.source, character.html = text
        character.claim_source, character.claim_html = claim
        if death.html and (word := flips.telling_word(game, character, death.html)):
            refusal = _("The story says “%s”, which this death may not show. Leave that out.")
            raise Declined(refusal % word)
        after = characters.flavour(game, character)
        if after or death.source:
            if not character.pk:
                limits.CHARACTERS_OF_A_GAME.require_room(game.characters.all())
            character.save()
        elif character.pk:
            character.delete()
        _keep(game, f"{Story.DEATH}-{place}", death)
        _note(locked, book.label(locked.viewer, place, casting))
        # A change to the story alone is a secret from its player too.
        for seat in game.roster.values() if after != before else ():
            if places.of(seat) == place:
                locked.touch(seat.key)
                notifying.of_a_changed_card(locked, seat)


def show_characters_in_flips(viewer: Viewer, *, on: bool) -> None:
    with log.managing(viewer) as locked:
        if on and (why_not := flips.why_no_cards(locked.game)):
            raise Declined(why_not)
        locked.game.flips_characters = on
        _note(locked, _("flips show characters") if on else _("flips show no characters"))
