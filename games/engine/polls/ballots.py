"""Casting ballots, and who may speak."""

from games.engine.polls.counting import ends_the_day
from games.engine.polls.poll import days_vote, weight
from games.engine.setup.names import QUIET_NIGHTS
from games.engine.state.events import EVERYONE, Event
from games.engine.state.moves import ABSTAIN, NO_ELIMINATION, Ballot
from games.engine.state.refusal import Refusal, Refused, refuse
from games.engine.state.snapshot import Seat, State, Step


def cannot_post(state: State, seat: Seat) -> Refusal | None:
    if state.ending:
        return None
    if not seat.alive and (
        seat.death_tags or not any(h.rule.speaks_when_dead for h in seat.traits)
    ):
        return Refusal("dead")
    if state.phase.kind == "night" and QUIET_NIGHTS in state.setup.table.options:
        return Refusal("quiet-night")
    return Refusal("silenced") if seat.is_forbidden("post") else None


def cannot_vote(state: State, seat: Seat, *, posted: bool) -> Refusal | None:
    if not seat.alive:
        return Refusal("dead")
    if state.phase.kind != "day":
        return Refusal("night-ballot")
    if state.electorate:
        return Refusal("decided")
    if seat.traits and (seat.is_forbidden("ballot") or (posted and seat.is_forbidden("post"))):
        return Refusal("silenced")
    allowed = state.setup.vote.ballots
    if posted:
        return None if "posted" in allowed else Refusal("no-posted-ballot")
    if "private" not in allowed or seat.is_forbidden("private-ballot"):
        return Refusal("no-private-ballot")
    return None


def _objection(state: State, voter: Seat, option: str) -> Refusal | None:
    """Why a player who may vote may not vote for this living player or word."""
    vote = state.setup.vote
    is_final = state.locked or voter.is_forbidden("new-ballot")
    cast = state.ballots.get(voter.id) if is_final else None
    if cast and cast.option in state.seats and cast.option != option:
        return Refusal("locked" if state.locked else "own-vote-locked")
    if option == NO_ELIMINATION and vote.must_eliminate:
        return Refusal("must-eliminate")
    if option == voter.id and not vote.self_votes:
        return Refusal("self-vote")
    if (target := state.seats.get(option)) and target.traits and target.is_forbidden("candidacy"):
        return Refusal("no-candidate", {"seat": option})
    return None


def options_of(state: State, voter: Seat) -> tuple[str, ...]:
    options = (*state.living, NO_ELIMINATION, ABSTAIN)
    return tuple(each for each in options if _objection(state, voter, each) is None)


def cast(state: State, ballot: Ballot) -> Step:
    key, option, is_posted = ballot.voter, ballot.option, ballot.posted
    voter = state.seats.get(key)
    if voter is None:
        raise refuse("no-such-seat")
    if refusal := cannot_vote(state, voter, posted=is_posted):
        raise Refused(refusal)
    if (target := state.seats.get(option)) is None:
        if option not in (ABSTAIN, NO_ELIMINATION):
            raise refuse("no-such-seat")
    elif not target.alive:
        raise refuse("dead-target", seat=option)
    if refusal := _objection(state, voter, option):
        raise Refused(refusal)
    if key in state.ballots and state.ballots[key] == ballot:
        return Step(state)

    posted = state.posted
    # A posted ballot that only overrules a private one must look like any repeated vote (S14).
    is_public = is_posted and posted.get(key, ABSTAIN) != option
    if is_public:
        posted = {**posted, key: option}
        if option == ABSTAIN:
            del posted[key]
    data = {"voter": key, "option": option, "posted": is_posted}
    events: tuple[Event, ...]
    events = (Event("ballot", EVERYONE if is_public else state.audience(key), data),)
    if voter.traits and option != ABSTAIN and weight(days_vote(state.setup), voter).abstains:
        events += (Event("hollow-vote", state.audience(key), {"seat": key, "option": option}),)
    state = state.with_ballots({**state.ballots, key: ballot}, posted)
    vote = state.setup.vote
    may_close = vote.ends_at_majority or vote.majority_from is not None
    return Step(state, events, (), may_close and ends_the_day(state))
