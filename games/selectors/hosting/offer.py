"""The terms that a member agrees to by joining a game, using only what every entrant may know."""

from dataclasses import dataclass
from zoneinfo import ZoneInfo

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from games.access import Viewer
from games.models import Game
from games.narration import options
from games.selectors.clock import game_time
from games.selectors.hosting import casts, summary


@dataclass(frozen=True)
class Offer:
    terms: dict[str, str]
    too_long_to_quote: dict[str, object]


def of(game: Game) -> Offer:
    spectator, rules = Viewer(game, None), options.described()
    switches = casts.switches(spectator)
    lists = {
        _("Table rules"): [rules[key][0] for key in game.options],
        _("Switches"): [game.definition.switches[key].name for key in switches],
    }
    is_public = game.visibility == Game.Visibility.PUBLIC
    terms = {
        **dict(summary.terms(game)),
        _("Seats"): str(game.size),
        _("Fewest players"): str(game.minimum),
        _("Starts"): _("When it is full") if game.starts_when_full else _("When sign-ups close"),
        _("Who can watch"): _("Anyone") if is_public else _("Only those who are invited"),
        **{term: ", ".join(sorted(names)) or _("None") for term, names in lists.items()},
    }
    if game.signups_close_at:
        # In UTC, so that changing the game's time zone does not look like a change to this term.
        closes = timezone.localtime(game.signups_close_at, ZoneInfo("UTC"))
        terms[_("Sign-ups close")] = date_format(closes, "D j M, H:i T")
    elif game.signup_length:
        length = game_time.in_words(game.signup_length)
        terms[_("Sign-ups close")] = _("%s after the game leaves the queue") % length
    phrases = set() if game.allows_claims else set(game.forbidden_phrases)
    return Offer(terms, {_("Cast"): casts.listing(spectator), _("Forbidden phrases"): phrases})


def changes(before: Offer, after: Offer) -> dict[str, str]:
    """A sentence for each term that differs."""
    found = summary.differences(before.terms, after.terms)
    for term, value in after.too_long_to_quote.items():
        if value != before.too_long_to_quote[term]:
            found[term] = _("%s: changed.") % term
    return found
