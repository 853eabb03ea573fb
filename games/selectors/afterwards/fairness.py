"""Verify a finished game: its secret, its deal, its rolls, and its stored states and events."""

import hashlib
import shlex
from dataclasses import dataclass

from games.access import Viewer
from games.selectors.afterwards import differences, rolls
from games.selectors.afterwards.differences import OlderPhase
from games.selectors.afterwards.rolls import Roll
from games.selectors.hosting import casts


@dataclass(frozen=True)
class Check:
    secret: str
    digest: str
    hash_holds: bool  # the secret matches the published hash, and the viewer's copy if given
    deal: list[Roll]
    pile: list[str]
    rolls: list[Roll]
    differences: list[str]  # between the replay and the stored game
    older_phases: list[OlderPhase]
    commands: list[str]
    assigned: list[tuple[str, str]]  # the players whose roles a moderator chose, and those roles

    @property
    def deal_holds(self) -> bool:
        return all(roll.holds for roll in self.deal)

    @property
    def rolls_hold(self) -> bool:
        return all(roll.holds for roll in self.rolls)

    @property
    def holds(self) -> bool:
        parts = (self.hash_holds, self.deal_holds, self.rolls_hold)
        return all(parts) and not self.differences


def check(viewer: Viewer, noted: str = "") -> Check:
    """Verify the game. `noted` is the viewer's own copy of the hash, made before the deal."""
    game = viewer.game
    assert game.is_over
    digest = hashlib.sha256(game.secret.encode()).hexdigest()
    deal, thrown = rolls.of_the_deal(viewer), rolls.of_play(viewer)
    secret = shlex.quote(game.secret)
    commands = [f"printf %s {secret} | openssl dgst -sha256"]
    for roll in (thrown or deal)[:1]:
        commands += [
            f"printf %s {shlex.quote(roll.throw.name)} | openssl dgst -sha256 -hmac {secret}",
            f"python3 -c 'print(0x{roll.throw.digest} / 2**256)'",
        ]
    return Check(
        game.secret,
        digest,
        digest == game.secret_hash == (noted or digest),
        deal,
        rolls.pile(viewer),
        thrown,
        *differences.find(viewer),
        commands,
        [(game.names[k], viewer.narrator.identity(c)) for k, c in casts.assigned(game).items()],
    )
