from games.models.afterwards import AwardVote, WinTally
from games.models.bots import BotRound
from games.models.calls import Call
from games.models.cast_rolls import CastRoll
from games.models.clock import Break, Heartbeat
from games.models.discussions import Comment, Review
from games.models.drafts import ClueOffer, Rewrite
from games.models.game import FrozenSetup, Game, Series
from games.models.keeping_out import Avoidance, RefusedSignup
from games.models.moderation import Absence, LogLine, QueueItem
from games.models.people import Moderator, Seat, Signup, Tenure
from games.models.phase import PHASE_STATES, Phase, ReadyMark
from games.models.posts import THREAD, Mention, Picture, Post, Revision, line_of
from games.models.reactions import Reaction
from games.models.readers import Bookmark, ReadMark, SeatNote
from games.models.record import ALL, INFORMED, MODS, TALK, WATCH, Entry, Event
from games.models.theme import Character, Story
from games.models.watchers import Watcher

__all__ = [
    "ALL",
    "INFORMED",
    "MODS",
    "PHASE_STATES",
    "TALK",
    "THREAD",
    "WATCH",
    "Absence",
    "Avoidance",
    "AwardVote",
    "Bookmark",
    "BotRound",
    "Break",
    "Call",
    "CastRoll",
    "Character",
    "ClueOffer",
    "Comment",
    "Entry",
    "Event",
    "FrozenSetup",
    "Game",
    "Heartbeat",
    "LogLine",
    "Mention",
    "Moderator",
    "Phase",
    "Picture",
    "Post",
    "QueueItem",
    "Reaction",
    "ReadMark",
    "ReadyMark",
    "RefusedSignup",
    "Review",
    "Revision",
    "Rewrite",
    "Seat",
    "SeatNote",
    "Series",
    "Signup",
    "Story",
    "Tenure",
    "Watcher",
    "WinTally",
    "line_of",
]
