"""What goes wrong. Each takes the stack and the drill's dice, and says whether it struck."""

import signal
import time

from tests.system.running import wait_for


def kill_a_process(stack, rng):
    children = stack.children()
    return bool(children) and stack.kill(rng.choice(children))


def run_two_beats(stack, rng):
    """The second keeps running through the faults that follow, until this comes up again."""
    if stack.second_beat and stack.second_beat.poll() is None:
        stack.end_second_beat()
        return False
    stack.start_second_beat()
    return True


def refuse_mail(stack, rng):
    mailbox, before = stack.mailbox, stack.mailbox.refused
    mailbox.refusing = True
    until = time.monotonic() + 3
    wait_for(lambda: mailbox.refused > before or time.monotonic() > until, "a mail")
    mailbox.refusing = False
    return mailbox.refused > before


def flush_redis(stack, rng):
    stack.redis.flush()
    return True


def stop_redis(stack, rng):
    stack.redis.stop(signal.SIGKILL)
    time.sleep(rng.uniform(0.2, 2))
    stack.redis.start()
    return True


def restart_postgresql(stack, rng):
    # After SIGQUIT it must recover from its log, as after a crash.
    stack.postgres.stop(rng.choice([signal.SIGINT, signal.SIGQUIT]))
    stack.postgres.start()
    return True


_ANYWHERE = {kill_a_process: 24, run_two_beats: 2, refuse_mail: 3}
WEIGHTS = {
    "embedded": _ANYWHERE,
    "production": {**_ANYWHERE, flush_redis: 5, stop_redis: 3, restart_postgresql: 3},
}
