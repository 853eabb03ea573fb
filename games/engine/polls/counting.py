"""Counting ballots: as shown, as cast, and as the close counts them."""

from collections.abc import Callable, Mapping

from games.engine.polls.poll import AT_ONCE, CONDEMNED, DAYS_VOTE, Poll, days_vote, weight
from games.engine.setup.casting import SeatId
from games.engine.setup.filters import ANY
from games.engine.state.moves import ABSTAIN, NO_ELIMINATION
from games.engine.state.snapshot import State
from games.engine.state.views import Count, Wagon


def rank(state: State) -> Callable[[str], int]:
    """A sort key for options that reveals nothing: seats, no elimination, abstention."""
    seats = state.seats
    return lambda option: seats[option].place if option in seats else 1000 + (option == ABSTAIN)


def as_cast(state: State) -> dict[SeatId, str]:
    """Each standing ballot of the day's vote, before any tampering."""
    ballots, poll = state.ballots, days_vote(state.setup)
    return {
        key: ABSTAIN if seat.traits and weight(poll, seat).abstains else ballots[key].option
        for key, seat in state.seats.items()
        if key in ballots
    }


def count(
    state: State, poll: Poll, ballots: Mapping[SeatId, str], *, as_shown: bool = False
) -> Count:
    living = {key: seat for key, seat in state.seats.items() if seat.alive}
    if state.electorate and poll.id == DAYS_VOTE:
        living = {key: state.seats[key] for key in state.electorate}
    voting, options = (
        living if among is ANY else {k: s for k, s in living.items() if among.matches(s.tags)}
        for among in (poll.voters, poll.options)
    )
    voters: dict[str, list[SeatId]] = {}
    extra: dict[str, int] = {}  # beyond one vote each
    not_voting = []
    for key, seat in voting.items():
        option = ballots.get(key, ABSTAIN)
        if option in voters:
            voters[option].append(key)
        elif option in options or option == NO_ELIMINATION:
            voters[option], extra[option] = [key], 0
        else:
            not_voting.append(key)
            continue
        if seat.traits:
            worth = weight(poll, seat)
            extra[option] += (worth.shows if as_shown else worth.counts) - 1
    wagons = [Wagon(each, len(keys) + extra[each], tuple(keys)) for each, keys in voters.items()]
    if len(wagons) > 1:
        place = rank(state)
        wagons.sort(key=lambda wagon: (-wagon.votes, place(wagon.option)))
    needed = poll.needs == "majority" or poll.ends_at_majority
    return Count(tuple(wagons), tuple(not_voting), len(voting) // 2 + 1 if needed else None)


def running_count(state: State) -> Count:
    return count(state, days_vote(state.setup, state.phase.number), state.posted, as_shown=True)


def leader(counted: Count, needed: int) -> str | None:
    """The option that is alone on top, if it has the votes."""
    wagons = counted.wagons
    if not wagons or wagons[0].votes < needed:
        return None
    return None if wagons[1:] and wagons[1].votes == wagons[0].votes else wagons[0].option


def with_enough(state: State, poll: Poll, counted: Count, needed: int) -> tuple[Wagon, ...]:
    """The wagons that have the votes. A seat's traits can move a majority against it (K52)."""

    def margin(option: str) -> int:
        seat = state.seats.get(option)
        return weight(poll, seat).margin if seat and poll.needs == "majority" else 0

    return tuple(
        each for each in counted.wagons if each.votes >= max(1, needed + margin(each.option))
    )


def ends_the_day(state: State) -> bool:
    if state.electorate:
        return False
    if not state.ending and any(s.memory.get(CONDEMNED) == AT_ONCE for s in state.seats.values()):
        return True
    poll = days_vote(state.setup, state.phase.number)
    if not poll.ends_at_majority or state.ending or not state.ballots:
        return False
    counted = count(state, poll, as_cast(state))
    enough = with_enough(state, poll, counted, counted.threshold or 1)
    return leader(Count(enough, (), None), 1) is not None
