"""One module for each kind of effect or trait. A setup names them by their `kind`."""

from games.engine.ability import Effect, Trait
from games.engine.mechanics.adjust import Adjust
from games.engine.mechanics.appear import Appear
from games.engine.mechanics.auto import Auto
from games.engine.mechanics.backfire import Backfire
from games.engine.mechanics.block import Block
from games.engine.mechanics.bond import Bond
from games.engine.mechanics.command import Command
from games.engine.mechanics.convert import Convert
from games.engine.mechanics.evade import Evade
from games.engine.mechanics.forbid import Forbid
from games.engine.mechanics.grant import Grant
from games.engine.mechanics.kill import Kill
from games.engine.mechanics.learn import Learn
from games.engine.mechanics.redirect import Redirect
from games.engine.mechanics.revive import Revive
from games.engine.mechanics.set_ballot import SetBallot
from games.engine.mechanics.stand_in import StandIn
from games.engine.mechanics.vote_weight import VoteWeight

__all__ = [
    "EFFECTS",
    "TRAITS",
    "Adjust",
    "Appear",
    "Auto",
    "Backfire",
    "Block",
    "Bond",
    "Command",
    "Convert",
    "Evade",
    "Forbid",
    "Grant",
    "Kill",
    "Learn",
    "Redirect",
    "Revive",
    "SetBallot",
    "StandIn",
    "VoteWeight",
]

EFFECTS = {effect.kind: effect for effect in Effect.__subclasses__()}
TRAITS = {trait.kind: trait for trait in Trait.__subclasses__()}
