"""The games' part of a member's data export: what they wrote and did, and may still read."""

from collections.abc import Iterator

from django.db.models import Q
from django.utils.translation import gettext as _

from games import access
from games.access import Viewer
from games.models import (
    Bookmark,
    Entry,
    Game,
    Moderator,
    Post,
    QueueItem,
    Reaction,
    SeatNote,
    Signup,
    Tenure,
    line_of,
)
from games.selectors.play import people, role_card
from games.selectors.study import listings
from games.selectors.theme.pictures import SHELF
from games.selectors.thread import pictures
from mafia_site.accounts.models import User


def files(user: User) -> Iterator[tuple[str, object]]:
    """Yield (name, content) one game at a time, so that a long history is never all in memory."""
    places = [
        model.objects.filter(**{who: user}).values(game)
        for model, who, game in (
            (Tenure, "user", "seat__game"),
            (Moderator, "user", "game"),
            (Signup, "user", "game"),
            (Post, "author", "game"),
            (Bookmark, "user", "post__game"),
            (Reaction, "user", "post__game"),
            (SeatNote, "user", "seat__game"),
        )
    ]
    mine = Q(host=user)
    for place in places:
        mine |= Q(pk__in=place)
    for game in Game.objects.filter(mine).select_related("phase").order_by("pk").iterator(10):
        viewer = access.identify(game, user)
        yield f"games/{game.slug}.json", _part(viewer, user)
        if viewer.moderates:
            for picture in game.pictures.filter(author=user, channel=SHELF).order_by("name"):
                file = pictures.file_of(game, picture.name, playing=True)
                yield f"games/{game.slug}/{picture}.webp", file
        if game.phase:
            readable = [channel.key for channel in viewer.channels]
            uploaded = game.pictures.filter(author=user, channel__in=readable)
            for name in sorted(set(uploaded.values_list("name", flat=True))):
                yield f"games/{game.slug}/{name}.webp", pictures.file_of(game, name, playing=True)


def _part(viewer: Viewer, user: User) -> dict[str, object]:
    game = viewer.game
    held = Tenure.objects.filter(seat__game=game, user=user).select_related("seat")
    return {
        "title": game.title,
        "url": game.get_absolute_url(),
        "hosted": viewer.hosts,
        "signed_up": list(game.signups.filter(user=user).values("at", "waiting")),
        "moderated": list(game.moderators.filter(user=user).values("since", "until")),
        "played": [
            {"seat": e.seat.key, "profile": e.seat.profile, "since": e.since, "until": e.until}
            for e in held
        ],
        **(_play(viewer, user) if game.phase else {}),
    }


def _play(viewer: Viewer, user: User) -> dict[str, object]:
    game, own = viewer.game, role_card.role(viewer, people.players(viewer))
    # Whoever has left a seat has lost its channels, their own posts there included (C19).
    channels = {channel.key: channel.name for channel in viewer.channels}
    # But they keep what they wrote to the moderators, since that line was theirs and not the
    # seat's.
    theirs = Q(channel__in=channels) | Q(channel__startswith=line_of(""), kind=Post.Kind.PLAYER)
    posts = game.posts.filter(theirs, author=user).prefetch_related("revisions")
    moves = game.entries.filter(user=user, kind=Entry.Kind.MOVE)
    reacted = Reaction.objects.filter(user=user, post__game=game, post__channel__in=channels)
    notes = SeatNote.objects.filter(user=user, seat__game=game).order_by("seat__number")
    asked = game.queue.filter(
        raised_by=user, kind__in=[QueueItem.Kind.FLAG, QueueItem.Kind.REPLACEMENT]
    )
    return {
        "seats": game.names,
        "role": own and {"title": own.card.title, "team": own.card.team},
        "results": [{"phase": e.phase, "text": e.text} for e in own.results] if own else [],
        "posts": [
            {
                "channel": channels.get(post.channel, _("Moderators")),
                "number": post.number,
                "at": post.at,
                "text": post.source,
                "earlier": [revision.source for revision in post.revisions.all()],
            }
            for post in posts.defer("html", "plain", "words").order_by("pk")
        ],
        "reactions": [
            {
                "channel": channels[key],
                "number": number,
                "emoji": emoji,
                "taken_back": back,
                "at": at,
            }
            for key, number, emoji, back, at in reacted.order_by("pk").values_list(
                "post__channel", "post__number", "emoji", "taken_back", "at"
            )
        ],
        "orders_and_ballots": list(moves.values("at", "act")),
        "requests": list(asked.values("kind", "text", "at")),
        "notes": [{"seat": each.seat.key, "read": each.read, "text": each.text} for each in notes],
        "bookmarks": [
            {"channel": channels[key], "number": number}
            for key, number in listings.bookmarks(viewer)
            .order_by("pk")
            .values_list("channel", "number")
        ],
    }
