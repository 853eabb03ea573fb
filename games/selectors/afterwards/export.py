"""A finished game as JSON, a piece at a time. docs/afterwards.md describes the format."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder

from games import access, serialising
from games.access import Channel, Viewer
from games.models import Post, Seat, Tenure
from games.selectors.hosting import casts
from games.selectors.theme import characters
from games.selectors.thread import reactions
from games.selectors.thread.posts import faces_of

FORMAT = 1
BATCH = 500
Json = dict[str, Any]

_POST = ("number", "kind", "title", "source", "html", "ballot", "at", "edited_at", "hidden", "void")


def _json(value: Any) -> str:
    return json.dumps(value, cls=DjangoJSONEncoder, ensure_ascii=False)


def posts(viewer: Viewer, channel: Channel) -> Iterator[list[Json]]:
    """A channel's posts in batches.

    Each is its own query, so a slow download holds no cursor open.
    """
    assert viewer.game.is_over
    seats = {seat.pk: seat for seat in viewer.game.roster.values()}
    rows = access.posts(viewer, channel).order_by("number")
    wanted = rows.values(
        *_POST, "nameless", "orders", "reactions", "seat", "phase__serial", "author__username"
    )
    last = 0
    batch: list[Json]
    while batch := [dict(row) for row in wanted.filter(number__gt=last)[:BATCH]]:
        for post in batch:
            last = post["number"]
            _shape(post, seats.get(post["seat"]))
        _name_reactors(viewer, channel, batch)
        yield batch
        if len(batch) < BATCH:
            return


def _shape(post: Json, seat: Seat | None) -> None:
    account = post.pop("author__username")
    is_the_sites = post["kind"] in (Post.Kind.REPORT, Post.Kind.NOTICE)
    post["phase"] = post.pop("phase__serial")
    post["seat"] = seat.key if seat else None
    post["author"] = seat.name if seat else None if is_the_sites else account
    post["member"] = None if is_the_sites else account
    post["nameless"], post["orders"] = bool(post["nameless"]), post["orders"] or {}
    if post["hidden"]:
        post["source"] = post["html"] = None


def _name_reactors(viewer: Viewer, channel: Channel, batch: list[Json]) -> None:
    are_off = reactions.why_none(viewer, channel)
    given = [reactions.standing(None if are_off or p["hidden"] else p["reactions"]) for p in batch]
    faces = faces_of(viewer, reactions.accounts(given))
    for post, standing in zip(batch, given, strict=True):
        post["reactions"] = {
            emoji: [{"seat": face.key or None, "name": face.name} for face in reactors]
            for emoji, reactors in reactions.tallies(standing, faces, None)
        }


def channels(viewer: Viewer) -> list[Channel]:
    """The channels that the viewer may read, leaving out empty lines and side channels."""
    lines = [channel.key for channel in viewer.channels if channel.is_line or channel.is_side]
    used = set(viewer.game.posts.filter(channel__in=lines).values_list("channel", flat=True))
    return [
        channel for channel in viewer.channels if channel.key not in lines or channel.key in used
    ]


def _head(viewer: Viewer) -> Json:
    game = viewer.game
    moderators = game.moderators.values_list("user__username", flat=True)
    return {
        "format": FORMAT,
        "game": {
            "title": game.title,
            "description": game.description,
            "series": game.series.name if game.series else None,
            "status": game.status,
            "outcome": game.outcome,
            "started_at": game.started_at,
            "ended_at": game.ended_at,
            "rules_version": game.rules_version,
            "moderators": list(dict.fromkeys(moderators)),
        },
        "setup": {"name": game.setup.name, "source": game.frozen_setup.source},
        "switches": game.switches,
        "options": game.options,
        "cast": serialising.dump_cast(casts.cast(game, len(game.roster))),
        "secret": game.secret,
        "secret_hash": game.secret_hash,
    }


def _character(found: characters.Flavour) -> Json:
    picture = found.portrait and found.portrait.url
    return {"name": found.name, "picture": picture, "text": found.text, "claim": found.claim}


def _seats(viewer: Viewer) -> Iterator[Json]:
    game = viewer.game
    played = {seat.key: _character(found) for seat, found in characters.revealed(viewer)}
    dealt = serialising.load_state(game.setup, game.phases.get(serial=1).opening_state).seats
    played_by = defaultdict(list)
    held = Tenure.objects.filter(seat__game=game).order_by("since", "pk")
    for seat_id, name, since, until in held.values_list("seat", "user__username", "since", "until"):
        played_by[seat_id].append({"member": name, "since": since, "until": until})
    for key, seat in game.roster.items():
        first, last = dealt[key].casting, game.state.seats[key]
        yield {
            "seat": key,
            "name": seat.name,
            "bot": seat.is_bot,
            "immune": seat.immune,
            **({"wishes": seat.wishes} if seat.wishes else {}),
            **({"assigned": True} if seat.is_assigned else {}),
            **({"character": played[key]} if key in played else {}),
            "played_by": played_by[seat.pk],
            "dealt": {"team": first.team, "role": first.role, "overlays": first.overlays},
            "team": seat.team_name,
            "role": seat.role_name,
            "alive": last.alive,
            "result": seat.result or None,
        }


def _rows(rows: Any, *fields: str) -> Iterator[Json]:
    """Rows as dicts of these fields, with `phase` as the phase's serial."""
    for serial, *values in rows.values_list("phase__serial", *fields):
        yield {"phase": serial, **dict(zip(fields, values, strict=True))}


def _items(batches: Iterable[Iterable[Any]]) -> Iterator[str]:
    gap = "\n"
    for batch in batches:
        if text := ",\n".join(map(_json, batch)):
            yield gap + text
            gap = ",\n"


def document(viewer: Viewer) -> Iterator[str]:
    game = viewer.game
    assert game.is_over
    phase = ("serial", "kind", "number", "status", "opened_at", "deadline", "published_at")
    lists: dict[str, Iterable[Any]] = {
        "seats": _seats(viewer),
        "phases": game.phases.order_by("serial").values(*phase),
        "record": _rows(game.entries, "kind", "act", "at", "rules_version"),
        "events": _rows(game.events, "audience", "kind", "data", "text", "at_close", "void"),
        "log": _rows(game.log, "kind", "who", "text", "reason", "at"),
    }
    yield _json(_head(viewer)).removesuffix("}")
    for key, rows in lists.items():
        yield f',\n"{key}": ['
        yield from _items([rows])
        yield "]"
    yield ',\n"channels": ['
    for index, channel in enumerate(channels(viewer)):
        kind = "thread" if channel.is_thread else "line" if channel.is_line else "team"
        about = _json({"name": channel.name, "kind": kind, "members": channel.members})
        yield f'{"," if index else ""}\n{about.removesuffix("}")}, "posts": ['
        yield from _items(posts(viewer, channel))
        yield "]}"
    yield "]}\n"
