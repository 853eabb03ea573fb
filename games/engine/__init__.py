"""The rules of the game: pure, immutable, and the standard library only. See docs/engine.md."""

from games.engine import mechanics
from games.engine.close.interruptions import heard
from games.engine.close.stages import outcomes, resolve
from games.engine.dealing import Cast, Power, deal
from games.engine.dice import Dice, SecretDice
from games.engine.game import start, submit
from games.engine.knowledge.perspectives import perspective
from games.engine.moderating import apply_ruling
from games.engine.orders.offers import legal_orders
from games.engine.polls.counting import leader
from games.engine.setup.ability import Ability, Target
from games.engine.setup.casting import Casting, Identity, SeatId
from games.engine.setup.condition import Condition
from games.engine.setup.filters import Filter
from games.engine.setup.mechanic import Effect, Goal, Trait, Victory
from games.engine.setup.names import GRAVEYARD, SITE_OPTIONS
from games.engine.setup.phase import Phase, PhaseKind
from games.engine.setup.ruleset import (
    Budget,
    Channel,
    Knowledge,
    Night,
    Overlay,
    Reading,
    Role,
    Setup,
    Table,
    Team,
    Vote,
)
from games.engine.state.events import (
    EVERYONE,
    MODERATORS,
    RECEIPTS,
    Audience,
    Death,
    Event,
    Outcome,
)
from games.engine.state.moves import (
    ABSTAIN,
    NO_ELIMINATION,
    Ballot,
    EnterGraveyard,
    Move,
    Order,
    Say,
    Withdrawal,
)
from games.engine.state.refusal import Refusal, Refused
from games.engine.state.rulings import (
    Abandon,
    AddEffect,
    CancelOrder,
    ClearEffect,
    DecideVote,
    End,
    EnterOrder,
    Fate,
    Kill,
    Modkill,
    Recast,
    Revive,
    Ruling,
    SetFate,
    Tell,
)
from games.engine.state.snapshot import State, Step
from games.engine.state.views import (
    AbilityStatus,
    Allowance,
    ChannelView,
    Count,
    Ending,
    Held,
    Offer,
    Onlooker,
    OpenPoll,
    Own,
    Perspective,
    SeatSecrets,
    SeatView,
    SheetRow,
    Slot,
    StandingOrder,
    Wagon,
)
from games.engine.time_limit import TooSlow, time_limit

TABLE_OPTIONS = tuple(dict.fromkeys([*SITE_OPTIONS, *mechanics.OPTIONS]))

__all__ = [
    "ABSTAIN",
    "EVERYONE",
    "GRAVEYARD",
    "MODERATORS",
    "NO_ELIMINATION",
    "RECEIPTS",
    "TABLE_OPTIONS",
    "Abandon",
    "Ability",
    "AbilityStatus",
    "AddEffect",
    "Allowance",
    "Audience",
    "Ballot",
    "Budget",
    "CancelOrder",
    "Cast",
    "Casting",
    "Channel",
    "ChannelView",
    "ClearEffect",
    "Condition",
    "Count",
    "Death",
    "DecideVote",
    "Dice",
    "Effect",
    "End",
    "Ending",
    "EnterGraveyard",
    "EnterOrder",
    "Event",
    "Fate",
    "Filter",
    "Goal",
    "Held",
    "Identity",
    "Kill",
    "Knowledge",
    "Modkill",
    "Move",
    "Night",
    "Offer",
    "Onlooker",
    "OpenPoll",
    "Order",
    "Outcome",
    "Overlay",
    "Own",
    "Perspective",
    "Phase",
    "PhaseKind",
    "Power",
    "Reading",
    "Recast",
    "Refusal",
    "Refused",
    "Revive",
    "Role",
    "Ruling",
    "Say",
    "SeatId",
    "SeatSecrets",
    "SeatView",
    "SecretDice",
    "SetFate",
    "Setup",
    "SheetRow",
    "Slot",
    "StandingOrder",
    "State",
    "Step",
    "Table",
    "Target",
    "Team",
    "Tell",
    "TooSlow",
    "Trait",
    "Victory",
    "Vote",
    "Wagon",
    "Withdrawal",
    "apply_ruling",
    "deal",
    "heard",
    "leader",
    "legal_orders",
    "mechanics",
    "outcomes",
    "perspective",
    "resolve",
    "start",
    "submit",
    "time_limit",
]
