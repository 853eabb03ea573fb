"""Who has won (C7)."""

from collections.abc import Collection

from games.engine.casting import SeatId
from games.engine.mechanics.vote_weight import weight
from games.engine.setup import Victory
from games.engine.state import Seat, State
from games.engine.views import Ending


def check(state: State) -> Ending | None:
    setup = state.setup
    uncounted = setup.table.uncounted
    living = [s for s in state.seats.values() if s.alive and s.tags.isdisjoint(uncounted)]
    winners: set[SeatId] = set()
    for key, team in setup.teams.items():
        if team.wins.when == "outlasts":
            members = [seat for seat in living if seat.casting.team == key]
            if team.solo:
                winners.update(s.id for s in members if _outlasts(team.wins, [s], living))
            elif members and _outlasts(team.wins, members, living):
                winners.update(members_of(state, (key,)))
        elif team.wins.ends_game:
            winners.update(s for s in members_of(state, (key,)) if state.seats[s].won)
    return conclude(state, winners) if winners or not living else None


def members_of(state: State, teams: Collection[str]) -> set[SeatId]:
    """The dead win with the team that they were last on, and the modkilled lose (C18)."""
    return {
        k for k, seat in state.seats.items() if seat.casting.team in teams and not seat.modkilled
    }


def conclude(state: State, winners: Collection[SeatId]) -> Ending:
    """The ending in which these seats win, with all whose victory is their own."""
    teams = state.setup.teams
    seats = [
        seat
        for seat in state.seats.values()
        if seat.id in winners
        or seat.won
        or (seat.alive and teams[seat.casting.team].wins.when == "survives")
    ]
    won = {seat.casting.team for seat in seats}
    return Ending(tuple(key for key in teams if key in won), tuple(seat.id for seat in seats))


def _outlasts(rule: Victory, side: list[Seat], living: list[Seat]) -> bool:
    if rule.rest != "parity" and len(living) - len(side) > rule.rest:
        return False
    ours = {seat.id for seat in side}
    rest = [seat for seat in living if seat.id not in ours]
    if rule.rest == "parity":
        against = sum(map(weight, rest)) if rule.count == "votes" else len(rest)
        if len(side) < against:
            return False
    return all(rule.rest_are.matches(seat.tags) for seat in rest)
