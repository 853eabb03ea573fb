"""Everything that is true of a game at one moment."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple, TypeVar

from games.engine.setup.ability import Ability
from games.engine.setup.casting import Casting, Identity, SeatId
from games.engine.setup.filters import Filter
from games.engine.setup.mechanic import Forbidden, Trait
from games.engine.setup.names import DEAD
from games.engine.setup.phase import Phase, PhaseKind
from games.engine.setup.ruleset import Setup
from games.engine.state.events import Audience, Death, Event
from games.engine.state.moves import Ballot, Order
from games.engine.state.rulings import Fate
from games.engine.state.views import Ending

T = TypeVar("T", bound=Trait)
UNKNOWN = Identity()


class HeldTrait(NamedTuple):
    """A trait as one seat holds it."""

    trait: str
    rule: Trait
    innate: bool
    until: int | None  # the last tick in which it holds
    uses: int | None
    granter: SeatId | None = None
    choice: str | None = None
    since: int = 0  # the first tick in which it holds, if it has a `delay`

    @property
    def listed_as(self) -> str:
        """Its id on the ladder, and in lists such as `pierces`."""
        return self.rule.example or self.trait

    @property
    def may_be_dormant(self) -> bool:
        return bool(self.since or self.rule.while_)


class Seat(NamedTuple):
    id: SeatId
    place: int
    casting: Casting
    traits: tuple[HeldTrait, ...]
    alive: bool = True
    death_tags: frozenset[str] = frozenset()  # tags besides `DEAD`; cleared on revival
    won: bool = False  # a personal victory, whatever happens next
    memory: Mapping[str, int | str] = {}  # mechanics' stored values, each under its own key
    spent: Mapping[str, int] = {}  # uses of each limited ability
    last_used: Mapping[str, int] = {}  # the tick of each ability's latest use
    public: Identity = UNKNOWN  # what everyone has been told of this seat
    knows: Mapping[SeatId, Identity] = {}  # what this seat alone has been told of others
    # These two are derived from the other fields by `refit`.
    tags: frozenset[str] = frozenset()
    abilities: Mapping[str, Ability] = {}
    dormant: tuple[HeldTrait, ...] = ()  # traits that do not hold just now

    @property
    def every_trait(self) -> tuple[HeldTrait, ...]:
        return self.traits + self.dormant

    @property
    def acts_when_dead(self) -> bool:
        return not self.death_tags and any(each.by_dead for each in self.abilities.values())

    @property
    def items(self) -> list[HeldTrait]:
        """What it knows that it carries: the shown traits that have a number of uses."""
        return [held for held in self.every_trait if held.rule.shown and held.uses]

    def uses_left(self, key: str) -> int | None:
        uses = self.abilities[key].uses
        return None if uses is None else max(0, uses - self.spent.get(key, 0))

    def can_use(self, orders: Filter) -> bool:
        """Whether it has such an ability with a use left."""
        abilities = self.abilities.items()
        return any(orders.matches(a.tags) and self.uses_left(key) != 0 for key, a in abilities)

    def holding(self, kind: type[T]) -> list[tuple[HeldTrait, T]]:
        return [(held, held.rule) for held in self.traits if isinstance(held.rule, kind)]

    def is_forbidden(self, what: Forbidden) -> bool:
        return bool(self.traits) and any(held.rule.forbids(what) for held in self.traits)


class Standing(NamedTuple):
    order: Order
    by_moderator: bool = False


class State(NamedTuple):
    setup: Setup
    phase: Phase
    seats: Mapping[SeatId, Seat]
    orders: tuple[Standing, ...] = ()  # by seat and ability, never by time (C5)
    ballots: Mapping[SeatId, Ballot] = {}  # the latest of each voter
    posted: Mapping[SeatId, str] = {}  # what the running count shows (S14)
    fates: Mapping[SeatId, Fate] = {}
    channels: tuple[str, ...] = ()  # every channel that has had a member
    quiet_turns: int = 0
    stirred: bool = False  # this turn has had a death, conversion or revival (C7)
    ending: Ending | None = None
    guests: Mapping[str, tuple[SeatId, ...]] = {}  # whom mechanics have let into each channel
    skips: tuple[PhaseKind, ...] = ()  # the next phase of each of these kinds will not be played
    locked: bool = False  # a vote for a player is final today
    electorate: tuple[SeatId, ...] = ()  # once today's vote is decided, who was then alive (C22)

    @property
    def tick(self) -> int:
        """The number of phases before this one."""
        return self.setup.table.tick(self.phase)

    @property
    def living(self) -> list[SeatId]:
        return [seat.id for seat in self.seats.values() if seat.alive]

    @property
    def counted(self) -> list[Seat]:
        """The living who count for victory."""
        uncounted = self.setup.table.uncounted
        return [s for s in self.seats.values() if s.alive and s.tags.isdisjoint(uncounted)]

    def audience(self, *seats: SeatId) -> Audience:
        if len(seats) == 1:
            return Audience(False, seats)
        return Audience(False, tuple(sorted(set(seats), key=lambda key: self.seats[key].place)))

    def with_seats(self, seats: Mapping[SeatId, Seat], *, stirred: bool = False) -> "State":
        return self._replace(seats=seats, stirred=stirred or self.stirred)

    def with_ballots(
        self, ballots: Mapping[SeatId, Ballot], posted: Mapping[SeatId, str]
    ) -> "State":
        return self._replace(ballots=ballots, posted=posted)


class Step(NamedTuple):
    state: State
    events: tuple[Event, ...] = ()
    deaths: tuple[Death, ...] = ()
    closes: bool = False  # the day has its majority, and should end at once


def new_trait(setup: Setup, trait: str, tick: int, *, innate: bool = False) -> HeldTrait:
    rule = setup.traits[trait]
    begins = tick + rule.delay
    until = None if rule.lasts is None else begins + rule.lasts - 1
    return HeldTrait(trait, rule, innate, until, rule.uses, since=begins if rule.delay else 0)


def with_traits(seat: Seat, new: Iterable[HeldTrait]) -> Seat:
    """Add traits. Those that may not hold yet lie dormant until they are next judged."""
    added = tuple(new)
    return seat._replace(
        traits=(*seat.traits, *(held for held in added if not held.may_be_dormant)),
        dormant=(*seat.dormant, *(held for held in added if held.may_be_dormant)),
    )


def refit(setup: Setup, seat: Seat) -> Seat:
    """Recompute a seat's tags and abilities from its casting, traits and `alive`."""
    kits = setup.kits
    equipment = [held.trait for held in seat.traits if held.listed_as in kits.equipment]
    kit = kits.of(seat.casting, tuple(equipment))
    tags = kit.tags if seat.alive else kit.tags | seat.death_tags | {DEAD}
    if tags is seat.tags and kit.abilities is seat.abilities:
        return seat
    return seat._replace(tags=tags, abilities=kit.abilities)
