"""Every notice that the games called for, followed to the inbox and to the mail server."""

import json
from collections import Counter, defaultdict

from django.db import connection
from django.urls import reverse

from games import engine, serialising
from games.models import Mention, Tenure
from games.narration import Narrator
from games.selectors.afterwards import awards
from mafia_site.accounts.models import Notice, User
from mafia_site.notifications.models import Occasion
from tests.drill.staging import drilled

DELIVERED, REPEATED, STALE = "delivered", "delivered more than once", "dropped as stale"
CLOCK_GRAIN = 0.002  # SQLite tells the time to a millisecond.


def _called_for():
    """(member, kind, phase, text, path) of each, worked out from the games and not the notices."""
    reminded = set(Occasion.objects.values_list("key", flat=True))
    for game in drilled():
        held = Tenure.objects.filter(seat__game=game).exclude(user=None)
        members = {str(seat): user for seat, user in held.values_list("seat__number", "user")}
        path = game.get_absolute_url()
        for phase in game.phases.order_by("serial"):
            name = f"{Narrator(game.setup, game.names).phase(phase.turn)} of {game.title}"
            state = serialising.load_state(game.setup, phase.opening_state)
            seats = engine.perspective(state, engine.Onlooker.SPECTATOR).seats
            for seat, member in members.items():
                if phase.serial == 1:
                    yield member, "start", phase, f"{game.title} has begun. Read your role.", path
                else:
                    yield member, "phase", phase, f"{name} has begun.", path
                alive = any(each.alive for each in seats if each.seat == seat)
                if alive and f"{game.slug}/reminder/{phase.serial}.0" in reminded:
                    yield member, "reminder", phase, f"{name} ends soon.", path
        over = f"{game.title} is over.", path
        if awards.are_held(game):
            over = f"{game.title} is over. Vote for its awards.", f"{path}awards/"
        for member in members.values() if game.is_over else ():
            yield member, "end", None, *over
        for mention in Mention.objects.filter(post__game=game).select_related("post", "seat"):
            if mention.seat_id != mention.post.seat_id:
                text = f"You were mentioned in {game.title}."
                where = reverse("post", args=[game.slug, mention.post.number])
                yield members[mention.seat.key], "mention", mention.post.phase, text, where


def every_notice_is_in_the_inbox_once(evidence):
    stored = Counter(Notice.objects.values_list("user", "text", "path"))
    for member, _kind, _phase, text, path in _called_for():
        if (copies := stored[member, text, path]) != 1:
            yield f"Member {member} has {text!r} {copies} times"


def _letters():
    """The Message-IDs of each letter, and when it last left the outbox."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT payload, at FROM drill_journal ORDER BY at")
        rows = cursor.fetchall()
    names, left = defaultdict(set), {}
    for payload, at in rows:
        parcel = json.loads(payload)
        notice, member = parcel["notice"], parcel["member"]
        key = member, notice["kind"], notice["about"]["game"], notice["about"].get("phase")
        names[key].add(f"<{notice['id']}.{member}@127.0.0.1>")
        left[key] = at
    return names, left


def fates_of_mail(evidence):
    addresses = dict(User.objects.exclude(email="").values_list("pk", "email"))
    (names, left), received, fates = _letters(), Counter(evidence.mail), {}
    for member, kind, phase, _text, _path in _called_for():
        if member not in addresses or kind == "end":
            continue
        # A game's mentions are mailed once in ten minutes, so they count as one letter.
        key = member, kind, phase.game_id, None if kind == "mention" else phase.serial
        copies = [received[name, addresses[member]] for name in names[key]]
        if kind != "mention" and len(copies) > 1:
            fates[key] = "sent under two Message-IDs"
        elif any(copies):
            fates[key] = DELIVERED if max(copies) == 1 else REPEATED
        elif key not in left:
            fates[key] = "never queued"
        elif kind != "mention" and left[key] + CLOCK_GRAIN >= phase.deadline.timestamp():
            fates[key] = STALE
        else:
            fates[key] = "dropped while it was still news"
    return fates


def every_mail_is_delivered_or_stale(evidence):
    for letter, fate in fates_of_mail(evidence).items():
        if fate not in {DELIVERED, REPEATED, STALE}:
            yield f"The letter {letter} was {fate}"
