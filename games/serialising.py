"""The engine's values as plain JSON, for the database."""

from collections.abc import Iterable, Mapping
from dataclasses import fields, is_dataclass
from typing import Any

from games import engine
from games.engine import (
    Ballot,
    Cast,
    Casting,
    Ending,
    Identity,
    Move,
    Order,
    Phase,
    Ruling,
    Setup,
    State,
)
from games.engine.dealing import Draw, Outcome, Power
from games.engine.setup.names import RESERVED_TAGS, in_full, shortened
from games.engine.state.snapshot import UNKNOWN, HeldTrait, Seat, Standing, refit

Json = dict[str, Any]

# Stored games hold these words, so they stay as they are when a class is renamed.
_ACTS: dict[str, Any] = {
    "order": engine.Order,
    "withdrawal": engine.Withdrawal,
    "ballot": engine.Ballot,
    "enter-graveyard": engine.EnterGraveyard,
    "say": engine.Say,
    "kill": engine.Kill,
    "modkill": engine.Modkill,
    "revive": engine.Revive,
    "set-fate": engine.SetFate,
    "recast": engine.Recast,
    "add-effect": engine.AddEffect,
    "clear-effect": engine.ClearEffect,
    "enter-order": engine.EnterOrder,
    "cancel-order": engine.CancelOrder,
    "tell": engine.Tell,
    "decide-vote": engine.DecideVote,
    "end": engine.End,
    "abandon": engine.Abandon,
}
_KINDS = {kind: word for word, kind in _ACTS.items()}
_PARTS = {"order": Order, "casting": Casting}
# A stored seat's other keys are its death tags and its memory.
_SEAT_KEYS = {"id", "casting", "marks", "dead", "won", "spent", "last_used", "public", "knows"}
_SEAT_KEYS |= {"ballot", "posted", "fate", "dormant"}


def dump_act(act: Move | Ruling) -> Json:
    return {"kind": _KINDS[type(act)], **_dump(act)}


def load_act(data: Mapping[str, Any]) -> Move | Ruling:
    act: Move | Ruling = _load(_ACTS[data["kind"]], data)
    return act


def dump_cast(cast: Cast) -> Json:
    draws = [
        {"times": draw.times, "outcomes": [_dump_outcome(each) for each in draw.outcomes]}
        for draw in cast.draws
    ]
    rare = {
        "weights": list(cast.weights),
        "draws": draws,
        "spare": cast.spare,
        "fill": cast.fill and _dump(cast.fill),
        "powers": _dump_lists(cast.powers),
        "draft": cast.draft,
    }
    return {
        "seats": [_dump(casting) for casting in cast.seats],
        "variants": _dump_lists(cast.variants),
        **{key: value for key, value in rare.items() if value},
    }


def load_cast(data: Mapping[str, Any]) -> Cast:
    return Cast(
        tuple(map(_casting, data["seats"])),
        _load_lists(data["variants"]),
        tuple(data.get("weights", ())),
        tuple(
            Draw(tuple(map(_load_outcome, draw["outcomes"])), draw["times"])
            for draw in data.get("draws", ())
        ),
        data.get("spare", 0),
        _casting(data["fill"]) if "fill" in data else None,
        tuple(tuple(_load(Power, each) for each in group) for group in data.get("powers", ())),
        data.get("draft", 0),
    )


def _dump_outcome(outcome: Outcome) -> Json:
    seat = outcome.seat and _dump(outcome.seat)
    return {"weight": outcome.weight, "seat": seat, "tally": _dump_lists(outcome.tally)}


def _load_outcome(data: Mapping[str, Any]) -> Outcome:
    seat = _casting(data["seat"]) if data["seat"] else None
    return Outcome(data["weight"], seat, _load_lists(data["tally"]))


def _dump_lists(lists: Iterable[Iterable[Casting | Power]]) -> list[list[Json]]:
    return [[_dump(each) for each in group] for group in lists]


def _load_lists(lists: Iterable[Iterable[Json]]) -> tuple[tuple[Casting, ...], ...]:
    return tuple(tuple(map(_casting, group)) for group in lists)


def dump_state(state: State) -> Json:
    """Seats are a list, since a database's JSON need not keep the order of an object's keys."""
    return {
        "phase": [state.phase.kind, state.phase.number],
        "seats": [_dump_seat(state, seat) for seat in state.seats.values()],
        "orders": [[_dump(order), by_moderator] for order, by_moderator in state.orders],
        "channels": list(state.channels),
        "quiet_turns": state.quiet_turns,
        "stirred": state.stirred,
        "ending": _dump(state.ending) if state.ending else None,
        **({"guests": {k: list(v) for k, v in state.guests.items()}} if state.guests else {}),
        **({"skips": list(state.skips)} if state.skips else {}),
        **({"locked": True} if state.locked else {}),
        **({"electorate": list(state.electorate)} if state.electorate else {}),
    }


def load_state(setup: Setup, data: Mapping[str, Any]) -> State:
    rows = data["seats"]
    return State(
        setup=setup,
        phase=Phase(*data["phase"]),
        seats={row["id"]: _load_seat(setup, place, row) for place, row in enumerate(rows)},
        orders=tuple(Standing(_load(Order, order), flag) for order, flag in data["orders"]),
        ballots={row["id"]: Ballot(row["id"], *row["ballot"]) for row in rows if "ballot" in row},
        posted={row["id"]: row["posted"] for row in rows if "posted" in row},
        fates={row["id"]: row["fate"] for row in rows if "fate" in row},
        channels=tuple(data["channels"]),
        quiet_turns=data["quiet_turns"],
        stirred=data["stirred"],
        ending=_load(Ending, data["ending"]) if data["ending"] else None,
        guests={key: tuple(seats) for key, seats in data.get("guests", {}).items()},
        skips=tuple(data.get("skips", ())),
        locked=data.get("locked", False),
        electorate=tuple(data.get("electorate", ())),
    )


def _dump_seat(state: State, seat: Seat) -> Json:
    ballot = state.ballots.get(seat.id)
    row = {
        "id": seat.id,
        "casting": _dump_identity(seat.casting),
        "marks": [_dump_trait(held) for held in seat.traits],
        "dormant": [_dump_trait(held) for held in seat.dormant],
        "dead": not seat.alive,
        **{shortened(tag): True for tag in sorted(seat.death_tags)},
        "won": seat.won,
        **seat.memory,
        "spent": dict(seat.spent),
        "last_used": dict(seat.last_used),
        "public": seat.public != UNKNOWN and _dump_identity(seat.public),
        "knows": {key: _dump_identity(known) for key, known in seat.knows.items()},
        "ballot": ballot and [ballot.option, ballot.posted],
        "posted": state.posted.get(seat.id),
        "fate": state.fates.get(seat.id),
    }
    return {key: value for key, value in row.items() if value}


def _dump_trait(held: HeldTrait) -> list[Any]:
    row = [held.trait, held.innate, held.until, held.uses, held.granter, held.choice]
    return [*row, held.since] if held.since else row


def _load_traits(setup: Setup, rows: list[list[Any]]) -> tuple[HeldTrait, ...]:
    return tuple([HeldTrait(key, setup.traits[key], *rest) for key, *rest in rows])


def _load_seat(setup: Setup, place: int, row: Mapping[str, Any]) -> Seat:
    get, more = row.get, row.keys() - _SEAT_KEYS
    team, role, *overlays = row["casting"]
    seat = Seat(
        id=row["id"],
        place=place,
        casting=Casting(team, role, tuple(overlays)),
        traits=_load_traits(setup, get("marks", [])),
        dormant=_load_traits(setup, get("dormant", [])),
        alive=not get("dead"),
        death_tags=frozenset([tag for tag in map(in_full, more) if tag in RESERVED_TAGS]),
        won=get("won", False),
        memory={key: row[key] for key in more if in_full(key) not in RESERVED_TAGS},
        spent=dict(get("spent", ())),
        last_used=dict(get("last_used", ())),
        public=_identity(row["public"]) if "public" in row else UNKNOWN,
        knows={key: _identity(known) for key, known in get("knows", {}).items()},
    )
    return refit(setup, seat)


def _dump_identity(identity: Identity | Casting) -> list[str | None]:
    return [identity.team, identity.role, *identity.overlays]


def _identity(words: list[Any]) -> Identity:
    return Identity(words[0], words[1], tuple(words[2:]))


def _casting(data: Mapping[str, Any]) -> Casting:
    return Casting(data["team"], data["role"], tuple(data["overlays"]))


def _dump(value: Any) -> Json:
    data = {}
    for field in fields(value):
        item = getattr(value, field.name)
        plain = list(item) if isinstance(item, tuple) else item
        data[field.name] = _dump(item) if is_dataclass(item) else plain
    return data


def _load(kind: Any, data: Mapping[str, Any]) -> Any:
    values = {}
    for name, item in data.items():
        if name in _PARTS:
            values[name] = _load(_PARTS[name], item)
        elif name != "kind":
            values[name] = tuple(item) if isinstance(item, list) else item
    return kind(**values)
