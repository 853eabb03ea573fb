"""Writing in a channel, and the vote and orders that a post may carry."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, replace

from django.http import Http404
from django.utils.translation import gettext as _

from games import access, engine, markup
from games.access import Channel, Viewer, side_talk
from games.bots.speech import Speech
from games.markup import posted_moves
from games.models import ALL, TALK, Entry, Game, Phase, Post, QueueItem, Revision
from games.models.side_channels import WHISPER
from games.selectors.play import readiness
from games.selectors.thread import composing, meaning, post_moves, posts
from games.services import limits, record, saving
from games.services.customs import count_posts, whispers
from games.services.locking import Declined, LockedGame, locked_for
from games.services.moderating import queue
from games.services.notices import notifying
from games.services.thread import mentions, new_posts, post_limits
from mafia_site import sql


class VoteHeld(Declined):
    """A post was held back because its vote, or an order in it, cannot count.

    The author may send it with no vote (C14), or pick one of the options in `near`.
    """

    def __init__(self, why: str, near: Mapping[str, str], *, is_of_an_order: bool) -> None:
        super().__init__(why)
        self.near, self.is_of_an_order = near, is_of_an_order


class ClaimHeld(Declined):
    """A post was held back for a forbidden phrase. If its author insists, it is flagged (M25)."""


@dataclass(frozen=True)
class Draft:
    text: str
    phase: int
    token: str = ""  # a random value in the form, to detect a double submission
    without_vote: bool = False
    despite_claims: bool = False
    meant: str = ""  # what the author picked after `VoteHeld`
    nameless: bool = False  # its form promised that it would carry no name
    speech: Speech | None = None  # what it means, if that has been worked out


@dataclass(frozen=True)
class Sent:
    number: int
    remark: str  # for the author; usually empty


def _parse(
    viewer: Viewer, channel: Channel, text: str, *, votes: bool, meant: str = ""
) -> markup.Parsed:
    try:
        return composing.parse(viewer, channel, text, votes=votes, meant=meant)
    except markup.PostError as error:
        raise Declined(str(error)) from None


def _fingerprint(game: Game, channel: Channel, parsed: markup.Parsed, draft: Draft) -> str:
    """A hash of the form's token and the post's text, so that a form sent twice posts once."""
    whole = f"{draft.token} {game.slug} {channel.key} {parsed.source.strip()}"
    return hashlib.sha256(whole.encode()).hexdigest() if draft.token else ""


def send(viewer: Viewer, handle: str, draft: Draft) -> Sent:
    channel = access.channel(viewer, handle)
    parsed = _parse(viewer, channel, draft.text, votes=not draft.without_vote, meant=draft.meant)
    read = {("", parsed.option), *parsed.orders}
    if not read.issuperset(post_moves.picks(draft.meant).items()):
        raise Declined(_("Your post no longer has the vote that was held back. Send it again."))
    fingerprint = _fingerprint(viewer.game, channel, parsed, draft)
    draft = replace(draft, speech=meaning.of_a_post(viewer, channel, parsed))
    with locked_for(viewer) as locked:
        if fingerprint and (first := _already_posted(locked, fingerprint)):
            remark = _("That had already arrived, as post %d. It was not posted again.")
            return Sent(first, remark % first)
        return write(locked, _channel(locked, handle), parsed, draft)


def whisper(viewer: Viewer, to: str, text: str, token: str) -> str:
    """Whisper to a seat, and give the address of the channel between the two."""
    parsed = _parse(viewer, replace(viewer.thread, key=WHISPER), text, votes=False)
    draft = Draft(text, viewer.phase.serial, token)
    with locked_for(viewer) as locked:
        channel = whispers.open_channel(locked, to)
        if not (
            token and _already_posted(locked, _fingerprint(locked.game, channel, parsed, draft))
        ):
            write(locked, channel, parsed, draft)
        return channel.url


def _already_posted(locked: LockedGame, fingerprint: str) -> int:
    """The number of the post with this fingerprint, or 0."""
    same = """SELECT number FROM games_post
        WHERE author_id = %s AND form_token = %s AND NOT (form_token = '')"""
    found = sql.rows(same, [locked.user and locked.user.pk, fingerprint])
    return int(found[0][0]) if found else 0


def _channel(locked: LockedGame, handle: str) -> Channel:
    try:
        return access.channel(locked.viewer, handle)
    except Http404:
        raise Declined(_("You can no longer write in this channel.")) from None


def write(locked: LockedGame, channel: Channel, parsed: markup.Parsed, draft: Draft) -> Sent:
    viewer, game = locked.viewer, locked.game
    playing = composing.is_play(viewer, channel)
    if playing:
        locked.require_open(draft.phase)
    if why_not := composing.why_closed(viewer, channel, locked.now):
        raise Declined(why_not)
    if draft.nameless and not channel.is_nameless:
        raise Declined(_("Your posts here now carry your name, so this was not sent."))
    post_limits.require_unhurried(locked, channel, parsed)
    moves = _moves(locked, parsed, draft) if playing else []
    claims = composing.claims(viewer, channel, parsed)
    if claims and not draft.despite_claims:
        raise ClaimHeld(composing.claim_warning(claims))
    if playing:
        post_limits.require_under_limit(locked, parsed)
    if channel.kind == WHISPER and viewer.seat:
        whispers.announce(locked, channel)

    kind = Post.Kind.PLAYER if viewer.seat else Post.Kind.GUEST
    post = new_posts.add_post(
        locked,
        channel.key,
        kind=Post.Kind.MODERATOR if viewer.moderates else kind,
        seat=viewer.seat,
        author=viewer.user,
        by_bot=viewer.seat is not None and viewer.seat.is_bot,
        nameless=channel.is_nameless,
        source=parsed.source,
        html=parsed.html,
        plain=parsed.plain,
        ballot=(playing and parsed.option) or "",
        orders=(playing and dict(parsed.orders)) or None,
        speech=draft.speech and draft.speech.as_json(),
        form_token=_fingerprint(game, channel, parsed, draft),
    )
    if locked.user and draft.speech and meaning.concerns_a_bot(game, channel, draft.speech):
        saving.queue_bots(locked)
    mentions.record(locked, post, parsed.mentions)
    locked.touch(*((TALK,) if playing else readers(game, channel.key)))
    if playing:
        locked.seat.last_post_at = locked.now
        locked.seat.save(update_fields=["last_post_at"])
    if post.orders:  # a poll's count links to it, even if it changes nothing
        locked.touch(ALL)
    _make(locked, moves)
    if playing:
        _react_to_words(locked, parsed)
        count_posts.after_a_post(locked)
    _flag_claims(locked, post, claims)
    if channel.is_line and not game.is_over:
        _track_question(locked, channel, post)
    elif not (channel.is_thread or channel.is_line):
        notifying.of_a_team_message(locked, post, readers(game, channel.key))
    return Sent(
        post.number, composing.unbolded_remark(viewer) if playing and parsed.unbolded else ""
    )


def readers(game: Game, channel: str) -> tuple[str, ...]:
    """The audiences that can see a channel."""
    if any(each.key == channel for each in Viewer(game, None).channels):
        return (ALL,)
    if channel.startswith("@"):
        return side_talk.audiences(game, channel)
    everything = Viewer(game, None, moderates=True).channels
    return next((each.members for each in everything if each.key == channel), ())


def _moves(locked: LockedGame, parsed: markup.Parsed, draft: Draft) -> list[engine.Move]:
    if held := post_moves.hold(locked.viewer, parsed, draft.meant):
        raise VoteHeld(held.why, held.near, is_of_an_order=held.is_of_an_order)
    if not (parsed.option or parsed.orders):
        return []
    record.require_unhurried(locked)
    return posted_moves.moves(locked.game.state, locked.seat.key, parsed)


def _make(locked: LockedGame, moves: list[engine.Move]) -> None:
    for move in moves:
        try:
            step = record.attempt(locked, move)
        except Declined:  # An order that worked at once has made this one impossible.
            continue
        if isinstance(move, engine.Ballot):
            _cast(locked, move, step)
        elif step.state != locked.game.state:
            saving.commit(locked, Entry.Kind.MOVE, move, step, is_posted=True)
        if step.closes:
            return


def _cast(locked: LockedGame, ballot: engine.Ballot, step: engine.Step) -> None:
    # A posted change of vote clears players' ready marks (S1). Bots keep theirs, as they would mark
    # again at once. A bot's vote in a practice game clears none, so as not to delay its one player.
    is_practising = locked.seat.is_bot and locked.game.pace == Game.Pace.PRACTICE
    if readiness.ends_early(locked.game) and not is_practising and _moves_the_count(locked, step):
        marks = locked.phase.ready_marks.filter(seat__is_bot=False)
        if marked := list(marks.values_list("seat__number", flat=True)):
            marks.delete()
            locked.touch(*map(str, marked))
    saving.commit(locked, Entry.Kind.MOVE, ballot, step)


def _react_to_words(locked: LockedGame, parsed: markup.Parsed) -> None:
    """Nothing is stored unless the words set something off."""
    said, phase = engine.heard(locked.game.state, locked.seat.key, parsed.plain), locked.phase
    if said and phase.status == Phase.Status.OPEN and locked.now < phase.deadline:
        step = record.attempt(locked, said)
        if step.events or step.state != locked.game.state:
            saving.commit(locked, Entry.Kind.MOVE, said, step)


def _moves_the_count(locked: LockedGame, step: engine.Step) -> bool:
    before, after = (
        engine.perspective(state, engine.Onlooker.SPECTATOR).count
        for state in (locked.game.state, step.state)
    )
    return before != after


def _flag_claims(locked: LockedGame, post: Post, claims: tuple[str, ...]) -> None:
    if claims:
        text = _("It has a forbidden phrase: %(phrases)s.") % {"phrases": composing.quoted(claims)}
        queue.add(locked, QueueItem.Kind.FLAG, seat=post.seat, post=post, text=text)


def _track_question(locked: LockedGame, line: Channel, post: Post) -> None:
    seat = locked.game.roster[line.members[0]]
    queue.settle(locked, kind=QueueItem.Kind.QUESTION, seat=seat)
    if locked.viewer.moderates:
        notifying.of_a_message(locked, seat)
    else:
        queue.add(locked, QueueItem.Kind.QUESTION, seat=seat, post=post)


def vote(viewer: Viewer, option: str, *, phase: int) -> bool:
    """Cast a vote from the vote button, which writes a post (M16). False if it already stands."""
    with locked_for(viewer) as locked:
        locked.require_open(phase)
        record.require_orders_open(locked)
        ballot = engine.Ballot(locked.seat.key, option, posted=True)
        if record.attempt(locked, ballot).state == locked.game.state:
            return False
        parsed = composing.bare_vote(locked.viewer, option)
        thread = locked.viewer.thread
        speech = meaning.of_a_post(locked.viewer, thread, parsed)
        write(
            locked, thread, parsed, Draft(parsed.source, phase, despite_claims=True, speech=speech)
        )
        return True


def speak(locked: LockedGame, move: engine.Order | engine.Withdrawal) -> bool:
    """Give or withdraw an order by writing its post, if it has a word and its giver may post."""
    viewer, ability = locked.viewer, locked.game.setup.abilities[move.ability]
    own = viewer.perspective.own
    if not ability.word or move.actor != move.giver or own is None or own.cannot_post:
        return False
    option = move.targets[0] if isinstance(move, engine.Order) else engine.ABSTAIN
    parsed = composing.bare_order(viewer, move.ability, option)
    draft = Draft(parsed.source, locked.phase.serial, despite_claims=True)
    write(locked, viewer.thread, parsed, draft)
    return True


def edit(viewer: Viewer, handle: str, number: int, text: str, *, despite_claims: bool) -> None:
    channel = access.channel(viewer, handle)
    parsed = _parse(viewer, channel, text, votes=True)
    speech = meaning.of_a_post(viewer, channel, parsed)
    with locked_for(viewer) as locked:
        channel = _channel(locked, handle)
        post = access.post(locked.viewer, channel, number)
        if why_not := posts.why_not_editable(locked.viewer, channel, post, locked.now):
            raise Declined(why_not)
        if parsed.option or parsed.orders or parsed.trouble:
            raise Declined(_("An edit cannot add a vote. Make the vote in a new post."))
        claims = composing.claims(locked.viewer, channel, parsed)
        if claims and not despite_claims:
            raise ClaimHeld(composing.claim_warning(claims))
        if parsed.source == post.source:
            return
        limits.EDITS_OF_A_POST.require_room(post.revisions.all())
        limits.EDITS_A_DAY.require_room(Revision.objects.filter(post__author=locked.user))
        Revision.objects.create(
            post=post, source=post.source, html=post.html, at=post.edited_at or post.at
        )
        post.source, post.html, post.edited_at = parsed.source, parsed.html, locked.now
        post.plain = parsed.plain
        if not locked.game.is_over:
            post.speech = speech and speech.as_json()
        new_posts.save_changed(locked, post)
        mentions.record(locked, post, parsed.mentions)
        _flag_claims(locked, post, claims)
        if composing.is_play(locked.viewer, channel):
            _react_to_words(locked, parsed)
        locked.touch(*readers(locked.game, channel.key))
