"""How much one member may make, send and keep. docs/limits.md lists them all."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.db.models import Aggregate, Count, Q, QuerySet, Sum
from django.db.models.functions import Length
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_noop as _

from games.services.locking import Declined
from mafia_site import sql

MINUTE, DAY = timedelta(minutes=1), timedelta(days=1)
ROWS, CHARACTERS = Count("*"), Sum(Length("source"), default=0)


def recent(within: timedelta, when: str = "at") -> Q:
    """A filter for rows made within this long.

    It excludes rows dated in the future, which exist after the system clock is set back.
    """
    now = timezone.now()
    return Q(**{f"{when}__gt": now - within, f"{when}__lte": now})


def moments() -> dict[str, object]:
    """The bounds of `recent`, for plain SQL.

    Through the ORM, the limits on posts and votes took a fifth of a vote's time.
    """
    now = timezone.now()
    bounds = {"now": now, "minute_ago": now - MINUTE, "day_ago": now - DAY}
    return {name: sql.moment(at) for name, at in bounds.items()}


@dataclass(frozen=True)
class Limit:
    most: int
    refusal: str  # with %s for `most`
    within: timedelta | None = None  # counts only the rows made this recently
    when: str = "at"  # the field that says when a row was made
    measure: Aggregate = ROWS

    def has_room(self, rows: QuerySet[Any]) -> bool:
        if self.within:
            rows = rows.filter(recent(self.within, self.when))
        return bool(rows.aggregate(used=self.measure)["used"] < self.most)

    def require_room(self, rows: QuerySet[Any]) -> None:
        """Refuse one more, if these rows have reached the limit."""
        if not self.has_room(rows):
            raise Declined(str(self))

    def require_below(self, used: int) -> None:
        if used >= self.most:
            raise Declined(str(self))

    def __str__(self) -> str:
        return gettext(self.refusal) % f"{self.most:,}"


LIVE_GAMES = Limit(
    10, _("The limit is %s games of your making at a time. Finish one, or call one off.")
)
GAMES_A_DAY = Limit(20, _("The limit is %s new games a day."), DAY, "created_at")
LIVE_PRACTICE = Limit(
    60, _("The limit is %s practice games at a time. Quit one, or play it to its end.")
)
PRACTICE_A_DAY = Limit(30, _("The limit is %s practice games a day."), DAY, "created_at")
SERIES = Limit(200, _("The limit is %s series of your own. Add this game to one of them."))
GAMES_JOINED = Limit(50, _("The limit is %s games joined at a time. Leave one, or finish one."))
CAST_ROLLS = Limit(20, _("The limit is %s rolls of a random cast for one game."))
GAMES_ANNOUNCED = Limit(3, _("The limit is %s announcements of your new games a day."), DAY)
ADVERTS_ANNOUNCED = Limit(
    5, _("The limit is %s such notices a day for all of a host’s games."), DAY
)
ADVERTS_OF_A_GAME = Limit(1, _("The limit is %s such notice a day for each game."), DAY)
INVITATIONS_TO_RETURN = Limit(
    1,
    _("The limit is %s invitation a day to one game’s players. Untick “Invite its players”."),
    DAY,
    "created_at",
)
PHASES = Limit(500, _("The limit is %s phases in one game."))

POSTS_A_MINUTE = Limit(30, _("The limit is %s posts a minute. Wait a moment, then send it again."))
POSTS_A_DAY = Limit(2000, _("The limit is %s posts a day. The vote button still works."))
WRITING_A_DAY = Limit(
    1_000_000, _("The limit is %s characters of posts a day. The vote button still works.")
)
EDITS_OF_A_POST = Limit(30, _("The limit is %s edits of one post. Write a new post instead."))
EDITS_A_DAY = Limit(100, _("The limit is %s edits a day. Write a new post instead."), DAY)
REACTIONS_A_MINUTE = Limit(
    60, _("The limit is %s reactions a minute, given or taken back. Wait a moment.")
)
REACTIONS_A_DAY = Limit(2000, _("The limit is %s reactions a day, given or taken back."))
REACTIONS_TO_A_POST = Limit(500, _("The limit is %s reactions to one post."))
MOVES_A_MINUTE = Limit(
    120, _("The limit is %s orders and votes a minute. Wait a moment, then try again.")
)
MOVES_A_DAY = Limit(5000, _("The limit is %s orders and votes a day."))
PICTURES_A_MINUTE = Limit(10, _("The limit is %s pictures a minute. Wait a moment first."), MINUTE)
PICTURES_A_DAY = Limit(100, _("The limit is %s pictures a day."), DAY)
PICTURES_A_MONTH = Limit(500, _("The limit is %s pictures in 30 days."), 30 * DAY)
REQUESTS_A_DAY = Limit(
    50, _("The limit is %s reports and requests a day. Write to the moderators instead."), DAY
)
COMPLAINTS_A_DAY = Limit(20, _("The limit is %s reports to the administrators a day."), DAY)
WHISPERS_A_DAY = Limit(20, _("The limit is %s whispers from one seat in a game day."))
WHISPERING_PAIRS = Limit(200, _("The limit is %s pairs of players who whisper in one game."))
COMMENTS_A_MINUTE = Limit(10, _("The limit is %s comments a minute. Wait a moment first."), MINUTE)
COMMENTS_A_DAY = Limit(200, _("The limit is %s comments a day."), DAY)
COMMENTS_IN_A_THREAD = Limit(300, _("The limit is %s comments of yours in one thread."))
REVIEWERS = Limit(10, _("The limit is %s reviewers at a time. Withdraw an invitation first."))
REVIEWERS_A_DAY = Limit(30, _("The limit is %s invitations to review a day."), DAY)
PARTNERS = Limit(10, _("The limit is %s requests to share one seat. Its owner must answer some."))
AVOIDED = Limit(100, _("The limit is %s people on your avoid list. Remove one to make room."))
REFUSED = Limit(200, _("The limit is %s refused sign-ups in one game. Take one back first."))
BOOKMARKS = Limit(10_000, _("The limit is %s bookmarks. Remove some to make room."))
NOTES = Limit(5000, _("The limit is %s notes on players. Empty some to make room."))

LOG_LINES_A_DAY = Limit(500, _("The limit is %s moderators' acts a day in one game."), DAY)
ROOMS = Limit(50, _("The limit is %s channels opened in one game. Change one to use it again."))
PAIRINGS = Limit(100, _("The limit is %s pairs who have shared a seat in one game."))
INFORMED = Limit(50, _("The limit is %s informed spectators of one game."))
STORIES = Limit(100, _("The limit is %s stories for dawns and dusks in one game."))
CHARACTERS_OF_A_GAME = Limit(120, _("The limit is %s characters in one game. Empty one first."))
THEME_PICTURES = Limit(300, _("The limit is %s pictures in one game's theme."))
BREAKS = Limit(20, _("The limit is %s breaks planned at a time. Cancel one to make room."))
SEASONS = Limit(500, _("The limit is %s seasons."))

SETUPS = Limit(100, _("You can keep %s setups. Delete one to make room."))
PUBLISHED_SETUPS = Limit(
    30, _("The limit is %s setups of yours in the library. Make one private to make room.")
)
VERSIONS = Limit(
    10_000,
    _("The limit is %s versions in all your setups. Delete old versions on a setup's Share tab."),
)
VERSION_TEXT = Limit(
    20_000_000,
    _(
        "The limit is %s characters in all the versions of your setups. "
        "Delete old versions on a setup's Share tab."
    ),
    measure=CHARACTERS,
)
VERSION_TEXT_A_MINUTE = Limit(
    4_000_000,
    _("The limit is %s characters of setups saved in a minute. Wait a moment, then save again."),
    MINUTE,
    measure=CHARACTERS,
)
TOKENS = Limit(20, _("You can have %s tokens. Revoke one to make room."))
