"""Counting ballots: as shown, as cast, and as the close counts them."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

from games.engine.casting import SeatId
from games.engine.mechanics.vote_weight import always_abstains, shown_weight, weight
from games.engine.moves import ABSTAIN, NO_ELIMINATION
from games.engine.state import Seat, State
from games.engine.views import Count, Wagon

if TYPE_CHECKING:
    from games.engine.resolution import Resolution


def rank(state: State) -> Callable[[str], int]:
    """A sort key for options that betrays nothing: seats, then no elimination, then abstention."""
    seats = state.seats
    return lambda option: seats[option].place if option in seats else 1000 + (option == ABSTAIN)


def as_cast(state: State) -> dict[SeatId, str]:
    """Each standing ballot, before any tampering."""
    return {
        key: ABSTAIN if always_abstains(seat) else state.ballots[key].option
        for key, seat in state.seats.items()
        if key in state.ballots
    }


def as_counted(res: "Resolution") -> dict[SeatId, str]:
    ballots = as_cast(res.state)
    for voter, options in res.set_ballots.items():
        if len(options) == 1:
            (ballots[voter],) = options
    return ballots


def majority(state: State) -> int:
    return len(state.living) // 2 + 1


def count(state: State, ballots: Mapping[SeatId, str], worth: Callable[[Seat], int]) -> Count:
    voters: dict[str, list[SeatId]] = {}
    votes: dict[str, int] = {}
    not_voting = []
    for key, seat in state.seats.items():
        if not seat.alive:
            continue
        option = ballots.get(key, ABSTAIN)
        if option == NO_ELIMINATION or (option != ABSTAIN and state.seats[option].alive):
            voters.setdefault(option, []).append(key)
            votes[option] = votes.get(option, 0) + worth(seat)
        else:
            not_voting.append(key)
    place, vote = rank(state), state.setup.vote
    options = sorted(votes, key=lambda option: (-votes[option], place(option)))
    wagons = tuple(Wagon(option, votes[option], tuple(voters[option])) for option in options)
    needed = vote.needs == "majority" or vote.ends_at_majority
    return Count(wagons, tuple(not_voting), majority(state) if needed else None)


def running_count(state: State) -> Count:
    return count(state, state.posted, shown_weight)


def leader(counted: Count, needed: int) -> str | None:
    """The option that is alone on top, if it has the votes."""
    wagons = counted.wagons
    if not wagons or wagons[0].votes < needed:
        return None
    return None if wagons[1:] and wagons[1].votes == wagons[0].votes else wagons[0].option


def ends_the_day(state: State) -> bool:
    if not state.setup.vote.ends_at_majority or state.ending or not state.ballots:
        return False
    return leader(count(state, as_cast(state), weight), majority(state)) is not None
