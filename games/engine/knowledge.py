"""Who has been told who is who."""

from collections.abc import Collection, Mapping
from typing import Any

from games.engine.casting import Casting, Identity, SeatId
from games.engine.events import EVERYONE
from games.engine.names import BURIED, DEAD, GRAVEYARD
from games.engine.resolution import Resolution
from games.engine.setup import Knowledge
from games.engine.state import UNKNOWN, Seat


def merged(old: Identity, new: Identity) -> Identity:
    return Identity(new.team or old.team, new.role or old.role, new.overlays or old.overlays)


def as_data(identity: Identity | Casting) -> dict[str, Any]:
    return {"team": identity.team, "role": identity.role, "overlays": list(identity.overlays)}


def publish(res: Resolution, key: SeatId, shows: Collection[str]) -> Identity:
    """Make part of a casting known to all. It overrules what anyone was told before."""
    seat = res.seats[key]
    shown = _part(seat.casting, shows)
    public = shown if seat.public is UNKNOWN else merged(seat.public, shown)
    res.seats[key] = seat.shown_as(public)
    for other in [other for other in res.seats.values() if key in other.knows]:
        if (new := merged(other.knows[key], shown)) != other.knows[key]:
            res.seats[other.id] = other._replace(knows={**other.knows, key: new})
    return shown


def acquaint(
    res: Resolution, key: SeatId, about: Mapping[SeatId, Collection[str]], kind: str = "acquainted"
) -> None:
    viewer = res.seats[key]
    knows, told = dict(viewer.knows), []
    for other in res.in_seat_order(list(about)):
        shown = _part(res.seats[other].casting, about[other])
        knows[other] = merged(knows.get(other, UNKNOWN), shown)
        told.append({"seat": other, **as_data(shown)})
    res.seats[key] = viewer._replace(knows=knows)
    res.tell(kind, res.state.audience(key), seat=key, about=told)


def introduce(res: Resolution, before: Mapping[SeatId, Seat]) -> None:
    """Tell each pair that matches a rule now and did not `before`.

    Telling a pair again would show old allies that one of them has been converted.
    """
    setup = res.state.setup
    news: dict[SeatId, dict[SeatId, set[str]]] = {}
    for rule in setup.knowledge.values():
        if rule.is_announced:
            _announce(res, rule, before)
            continue
        # Where the dead lose their channels (M24), they hear no more of their team either.
        living_only = GRAVEYARD in setup.table.options and not {DEAD, BURIED} & {*rule.who.is_}
        for viewer in res.seats.values():
            if not rule.who.matches(viewer.tags) or (living_only and not viewer.alive):
                continue
            for other in res.seats.values():
                is_new = not _pairs(rule, before.get(viewer.id), before.get(other.id))
                if is_new and other is not viewer and _pairs(rule, viewer, other):
                    news.setdefault(viewer.id, {}).setdefault(other.id, set()).update(rule.shows)
    for key in res.in_seat_order(list(news)):
        acquaint(res, key, news[key])


def _announce(res: Resolution, rule: Knowledge, before: Mapping[SeatId, Seat]) -> None:
    for key, seat in list(res.seats.items()):
        was_known = key in before and rule.about.matches(before[key].tags)
        if rule.about.matches(seat.tags) and not was_known:
            res.tell("announced", EVERYONE, seat=key, **as_data(publish(res, key, rule.shows)))


def _pairs(rule: Knowledge, viewer: Seat | None, other: Seat | None) -> bool:
    if viewer is None or other is None:
        return False
    return rule.who.matches(viewer.tags) and rule.about.admits(other, viewer.casting.team)


def _part(casting: Casting, shows: Collection[str]) -> Identity:
    return Identity(
        casting.team if "team" in shows else None,
        casting.role if "role" in shows else None,
        casting.overlays if "overlay" in shows else (),
    )
