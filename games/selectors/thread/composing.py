"""What a post would do if it were sent now. Both the preview and the sending use this."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache

from django.utils import timezone
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games import engine, markup
from games.access import Channel, Viewer
from games.live import game_cache
from games.markup import posted_moves
from games.models import THREAD, Phase, Tenure
from games.selectors.customs import side_readership
from games.selectors.hosting import casts
from games.selectors.thread import pictures, post_moves
from mafia_site import sql


@dataclass(frozen=True)
class Preview:
    html: SafeString
    vote: str  # the vote and orders that the post would give, in words
    warnings: list[str]


def is_play(viewer: Viewer, channel: Channel) -> bool:
    """Whether a player is posting in a running game's thread, where the table's rules apply."""
    return channel.is_thread and viewer.seat is not None and not viewer.game.is_over


def reads_votes(viewer: Viewer, channel: Channel) -> bool:
    return is_play(viewer, channel) and "posted" in viewer.game.setup.vote.ballots


def why_closed(viewer: Viewer, channel: Channel, now: datetime) -> str:
    """Why the viewer cannot write in this channel just now; empty if they can."""
    is_late = viewer.phase.status != Phase.Status.OPEN or now >= viewer.phase.deadline
    return _why_closed(viewer, channel, is_late)


@game_cache.for_one
def _why_closed(viewer: Viewer, channel: Channel, is_late: bool) -> str:
    game, own = viewer.game, viewer.perspective.own
    if viewer.borrowed:
        return _("You are only looking: nothing can be sent from here.")
    if channel.is_side and channel.can_post:
        return side_readership.why_closed(viewer, channel, is_late=is_late)
    if not channel.is_thread:
        return "" if channel.can_post else _why_read_only(viewer, channel)
    if game.is_over:
        return "" if viewer.user else _("Sign in to join the talk about this game.")
    if viewer.moderates:
        return ""
    if own is None:
        return _("You are watching. Only the players can post until the game ends.")
    if viewer.phase.is_pregame:
        return _("The thread opens when the pregame ends.")
    if own.cannot_post:
        return viewer.narrator.refusal(own.cannot_post)
    if viewer.phase.status == Phase.Status.PAUSED:
        return _("The game is paused. The thread opens again when it resumes.")
    return _("The thread is locked until the report is out.") if is_late else ""


def _rules_of(viewer: Viewer, channel: Channel) -> engine.Channel | None:
    return viewer.game.setup.channels.get(channel.key.partition(":")[0])


def _why_read_only(viewer: Viewer, channel: Channel) -> str:
    if channel.why_closed and not viewer.game.is_over:
        return channel.why_closed
    rules, own = _rules_of(viewer, channel), viewer.perspective.own
    if not (channel.is_closed and rules and own and (own.alive or rules.dead_speak)):
        return _("You can read this channel, but not write in it.")
    if not any(each.phase and not each.unless for each in rules.closed_while):
        return _("The rules of this game close this channel just now. You can still read it.")
    if viewer.phase.kind == "day":
        return _("This channel is closed by day. You can still read it.")
    return _("This channel is closed by night. You can still read it.")


def no_name() -> str:
    return _("A nameless voice")


def readership(viewer: Viewer, channel: Channel, *, is_moderated: bool) -> str:
    """A sentence that says who will read a post in this channel."""
    if channel.is_thread:
        return _("Everyone will read this.")
    mine = viewer.seat.key if viewer.seat else None
    others = ", ".join(viewer.game.names[key] for key in channel.members if key != mine)
    if channel.is_side and (said := side_readership.readership(viewer, channel, others)):
        return said
    if channel.is_line and not is_moderated:
        return _("This game has no moderator. Nobody will read this unless one steps in.")
    if channel.is_line and not others:
        return _("Only the moderators will read this.")
    if channel.is_line:
        return _("Only %(names)s and the moderators will read this.") % {"names": others}
    if (rules := _rules_of(viewer, channel)) and rules.nameless and not viewer.sees_every_name:
        return _nameless_readership(channel, others)
    if not others:
        return _("For now, only you and the moderators can read this. It opens to all at the end.")
    return _("Only %(names)s and the moderators can read this until the game ends.") % {
        "names": others
    }


def _nameless_readership(channel: Channel, others: str) -> str:
    """It is the same whether or not a nameless reader is left, which may be a secret."""
    readers = _("For now, only the moderators and anyone here without a name can read this.")
    if others:
        readers = _(
            "Only %(names)s, the moderators, and anyone who is here without a name can read this "
            "until the game ends."
        ) % {"names": others}
    mask = _("You write here as “%s”: no player sees your name until the end.") % no_name()
    return f"{mask} {readers}" if channel.is_nameless else readers


def claims(viewer: Viewer, channel: Channel, parsed: markup.Parsed) -> tuple[str, ...]:
    phrases = forbidden(viewer) if is_play(viewer, channel) else []
    return markup.find_claims(parsed.plain, phrases) if phrases else ()


def forbidden(viewer: Viewer) -> list[str]:
    """The phrases that a player may not publish (M25)."""
    if viewer.game.allows_claims:
        return []
    own, roles = viewer.perspective.own, viewer.game.setup.roles
    assert own is not None
    # In a closed setup, a warning about any other role would reveal that the role exists.
    names = [roles[key].name for key in ([own.casting.role] if casts.is_closed(viewer) else roles)]
    listed = viewer.game.forbidden_phrases
    phrases = dict.fromkeys(phrase.replace("{role}", name) for phrase in listed for name in names)
    return list(phrases)


def quoted(phrases: Sequence[str]) -> str:
    return ", ".join(f"“{phrase}”" for phrase in phrases)


def claim_warning(phrases: Sequence[str]) -> str:
    return _(
        "This game forbids revealing a role or claiming private knowledge, and your post has "
        "%(phrases)s. Put it as an opinion instead. If you send it as it is, the moderators "
        "will be asked to look at it."
    ) % {"phrases": quoted(phrases)}


def unbolded_remark(viewer: Viewer) -> str:
    remark = _(
        "That looks like a vote, but does not count: a vote is in bold, spelt as in **%s Name**, "
        "and outside any quote, spoiler or code. After a line that starts with >, leave a blank "
        "line."
    )
    return remark % keyword(viewer)


def keyword(viewer: Viewer) -> str:
    return "execute" if viewer.game.setup.table.removal == "execute" else "vote"


def bare_vote(viewer: Viewer, option: str) -> markup.Parsed:
    """The post that the vote button writes."""
    return _bare_vote(option, keyword(viewer), *viewer.game.names.items())


@lru_cache(maxsize=1024)
def _bare_vote(option: str, keyword: str, *names: tuple[str, str]) -> markup.Parsed:
    return markup.parse(markup.vote_text(option, dict(names), keyword), dict(names))


def bare_order(viewer: Viewer, ability: str, option: str) -> markup.Parsed:
    """The post that the button of an order with a word writes."""
    word, names = viewer.game.setup.abilities[ability].word, viewer.game.names
    voting = markup.Voting(markup.Vocabulary(orders=((ability, word),)))
    return markup.parse(markup.order_text(word, option, names), names, votes=False, voting=voting)


def limit_lifts_at(viewer: Viewer) -> datetime | None:
    lead, phase = viewer.game.limit_lifts, viewer.phase
    if lead is None:
        return None
    return phase.opened_at if phase.stage == Phase.Stage.TWILIGHT else phase.deadline - lead


def posts_left(viewer: Viewer) -> int | None:
    """None if no limit holds just now."""
    limit = viewer.game.post_limit
    if limit is None or viewer.seat is None or viewer.game.is_over:
        return None
    if (lifts := limit_lifts_at(viewer)) and lifts <= timezone.now():
        return None
    return limit - posts_made(viewer, most=limit)


def posts_made(viewer: Viewer, *, most: int) -> int:
    """The seat's number of game-thread posts in this phase, counting up to `most`."""
    assert viewer.seat is not None
    latest = """SELECT phase_id FROM games_post WHERE game_id = %s AND channel = %s AND seat_id = %s
        ORDER BY number DESC LIMIT %s"""
    return sql.rows(latest, [viewer.game.pk, THREAD, viewer.seat.pk, most]).count(
        (viewer.phase.pk,)
    )


def vocabulary(viewer: Viewer) -> markup.Vocabulary:
    game = viewer.game
    words = markup.Vocabulary.of(game.setup.vote, game)
    return posted_moves.with_orders(words, game.state, viewer.seat.key) if viewer.seat else words


def _voting(viewer: Viewer, meant: str) -> markup.Voting:
    game, others = viewer.game, defaultdict[str, list[str]](list)
    renamed = [seat for seat in game.roster.values() if seat.handovers or seat.is_shared]
    if renamed and not game.anonymous:
        held = Tenure.objects.filter(seat__in=renamed, user__isnull=False)
        for number, name in held.values_list("seat__number", "user__username"):
            others[str(number)].append(name)
    dead = game.names.keys() - game.state.living
    picks = post_moves.picks(meant)
    return markup.Voting(
        vocabulary(viewer), others, dead, viewer.audience, picks.pop("", ""), picks
    )


def parse(
    viewer: Viewer, channel: Channel, text: str, *, votes: bool, meant: str = ""
) -> markup.Parsed:
    """Parse a post for this viewer and channel. Raises `markup.PostError`.

    Without `votes`, it reads neither a vote nor an order.
    """
    votes = votes and is_play(viewer, channel)
    game, voting = viewer.game, _voting(viewer, meant) if votes else None
    album, votes = pictures.album(game), votes and reads_votes(viewer, channel)
    parsed = markup.parse(text, game.names, votes=votes, album=album, voting=voting)
    if not pictures.are_here(viewer, channel, parsed.pictures):
        raise markup.PostError(
            _("A picture in this post was not uploaded to this channel. Upload it again here.")
        )
    return parsed


def preview(viewer: Viewer, channel: Channel, text: str) -> Preview:
    try:
        parsed = parse(viewer, channel, text, votes=True)
    except markup.PostError as error:
        return Preview(SafeString(), "", [str(error)])
    held = post_moves.hold(viewer, parsed)
    found = claims(viewer, channel, parsed)
    warnings = [
        held.why if held else "",
        claim_warning(found) if found else "",
        unbolded_remark(viewer) if parsed.unbolded else "",
    ]
    vote = "" if held else post_moves.in_words(viewer, parsed)
    return Preview(SafeString(parsed.html), vote, [warning for warning in warnings if warning])
