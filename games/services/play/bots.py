"""Let a game's bots take the turns that are due.

A bot thinks outside the game's lock, which it takes only to store what it has decided.
"""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from django.utils import timezone

from games import engine, markup
from games.access import Viewer
from games.bots import acting, ordering, wording
from games.bots.cues import Turn
from games.bots.pacing import Call
from games.bots.speech import Speech
from games.models import THREAD, BotRound, Game, Phase
from games.selectors.play.bot_minds import Table
from games.selectors.thread import composing
from games.services.clock import sweep
from games.services.locking import Declined, LockedGame, lock
from games.services.play import orders
from games.services.thread import posting
from games.setups.stopwatch import Stopwatch
from mafia_site import outbox

SECONDS_FOR_ORDERS = 0.5  # of CPU. One that orders for a large team may have hundreds to give.
SECONDS_FOR_A_JOB = 1.5  # Then it gives way to other games' jobs.
_WAKES = 20  # at least this often in a timed phase, in case its deadline has been brought forward


class Post(NamedTuple):
    channel: str
    turn: Turn
    text: str


class Plan(NamedTuple):
    moves: list[engine.Move]
    posts: list[Post]


def answer_now(viewer: Viewer) -> None:
    """In a practice game, play at once what the person's last move has made due."""
    game = viewer.game
    if game.pace == Game.Pace.PRACTICE and game.phase is not None:
        watch = Stopwatch(SECONDS_FOR_A_JOB)
        play(game.pk, game.phase.serial, watch)
        play(game.pk, game.phase.serial + 1, watch)


def play(game_id: int, serial: int, watch: Stopwatch | None = None) -> None:
    """Safe to run twice, even at once: a turn is stored only if no other was stored meanwhile."""
    watch = watch or Stopwatch(SECONDS_FOR_A_JOB)
    with suppress(Declined):
        while (table := _table(game_id, serial)) and _play_on(table, watch):
            pass
    due = Phase.objects.filter(game=game_id, serial=serial, due_at__lte=timezone.now())
    if due.filter(game__pace=Game.Pace.PRACTICE).exists():
        sweep.advance(game_id)


def _table(game_id: int, serial: int) -> Table | None:
    game = Game.objects.select_related("phase").filter(pk=game_id).first()
    if game is None or game.status != Game.Status.RUNNING or game.phase is None:
        return None
    is_open = game.phase.status == Phase.Status.OPEN and timezone.now() < game.phase.deadline
    return Table(game) if is_open and game.phase.serial == serial and not game.phase.stage else None


def _play_on(table: Table, watch: Stopwatch) -> bool:
    """Play up to the first turn that changes the game. False if there is nothing more to do now."""
    schedule, finished = table.schedule, list[str]()
    while isinstance(call := schedule.next_call(timezone.now()), Call) and watch.left:
        plan = think(table, call)
        table.progress[call.seat] = call.then
        if call.cue.stage == "last":
            finished.append(call.seat)
            schedule.ready = {*schedule.ready, call.seat}
        if plan.moves or plan.posts:
            _store(table, finished, None, call.seat, plan)
            return True
    wake = timezone.now() if isinstance(call, Call) else call
    if wake:
        wake = min(wake, timezone.now() + schedule.length / _WAKES)
    queued = table.round.wakes_at
    is_queued = wake and queued and timezone.now() < queued <= wake
    if finished or _dumped(table) != table.round.progress or (wake and not is_queued):
        return not _store(table, finished, None if is_queued else wake)
    return False


def think(table: Table, call: Call) -> Plan:
    mind, viewer = table.mind(call.seat), table.viewers[call.seat]
    if table.phase.orders_locked:
        return Plan([], [])
    moves = [*_orders(table, call)]
    posts = [
        Post(channel or THREAD, turn, wording.post(mind, turn, table.game.names))
        for channel, turn in acting.talk(mind, viewer.offers, call.cue)
    ]
    if mind.phase.kind == "day" and mind.own.alive:
        odds = mind.professed
        table.round.beliefs[call.seat] = {seat: round(100 * odds[seat]) for seat in mind.others}
    return Plan(moves, posts)


def _orders(table: Table, call: Call) -> Iterator[engine.Move]:
    """Each is tried on a copy of the state, so that the bot sees what is left to order."""
    mind, state, watch = table.mind(call.seat), table.game.state, Stopwatch(SECONDS_FOR_ORDERS)
    offers = table.viewers[call.seat].offers
    while offers and watch.left and (move := ordering.next_move(mind, offers, call.cue)):
        yield move
        step = engine.submit(state, move, table.game.dice)
        if any(event.kind not in engine.RECEIPTS for event in step.events):
            return  # It works at once, and the bot must not know how before the table does.
        state = step.state
        offers = engine.legal_orders(state, call.seat)
        mind.look(engine.perspective(state, call.seat))


def _dumped(table: Table) -> dict[str, list[int]]:
    return {seat: [*each] for seat, each in table.progress.items()}


def _store(
    table: Table,
    finished: list[str],
    wake: datetime | None,
    seat: str = "",
    plan: Plan | None = None,
) -> bool:
    """False if another process has played meanwhile, or twilight has fallen."""
    with lock(table.game.pk) as locked:
        locked.require_open(table.phase.serial)
        if locked.phase.stage:
            return False
        stored, _is_new = BotRound.objects.get_or_create(phase=locked.phase)
        if stored.progress != table.round.progress:
            return False
        stored.progress, stored.beliefs = _dumped(table), table.round.beliefs
        if wake:
            stored.wakes_at = wake
            outbox.queue("bots", {"game": locked.game.pk, "phase": locked.phase.serial}, after=wake)
        stored.save()
        if plan and locked.game.roster[seat].is_bot:
            _carry_out(locked, seat, plan)
        for key in finished:
            if locked.game.roster[key].is_bot and not locked.game.is_over:
                orders.set_ready(locked, key)
    return True


def _look(locked: LockedGame, seat: str) -> Viewer:
    locked.viewer = Viewer(locked.game, None, seat=locked.game.roster[seat])
    return locked.viewer


def _carry_out(locked: LockedGame, seat: str, plan: Plan) -> None:
    """The game may have moved since the bot looked, so any of this may be declined."""
    watch = Stopwatch(SECONDS_FOR_ORDERS)
    for move in plan.moves:
        if watch.left and not locked.game.is_over:
            _look(locked, seat)
            with suppress(Declined):
                orders.play(locked, move)
    for post in plan.posts:
        if not locked.game.is_over:
            with suppress(Declined):
                _post(locked, _look(locked, seat), post)


def _post(locked: LockedGame, viewer: Viewer, post: Post) -> None:
    own, option, text = viewer.perspective.own, post.turn.vote, post.text
    assert own is not None
    if option and "posted" not in own.ballots:
        orders.play(locked, engine.Ballot(own.seat, option, posted=False))
        option = ""
    channel = next((each for each in viewer.channels if each.key == post.channel), None)
    if channel is None:
        return
    # Under a limit on posts it saves one for a claim. A bare vote is always allowed.
    left = composing.posts_left(viewer) if channel.is_thread else None
    vote = composing.bare_vote(viewer, option).source if option else ""
    gap = "\n\n" if post.turn.speech.role else " "
    parsed = markup.parse(f"{text}{gap}{vote}".strip() or "…", locked.game.names, votes=bool(vote))
    speech = post.turn.speech
    is_sayable = (parsed.option or "") == option and not composing.claims(viewer, channel, parsed)
    if not (text and is_sayable and (left is None or left > (not speech.role))):
        if not option:
            return
        parsed, speech = composing.bare_vote(viewer, option), Speech()
    draft = posting.Draft(parsed.source, locked.phase.serial, despite_claims=True, speech=speech)
    posting.write(locked, channel, parsed, draft)
