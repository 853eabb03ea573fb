"""The members who have a part in a game, and which of them each can see there."""

from dataclasses import dataclass

from games.models import Game, Tenure


@dataclass(frozen=True)
class Company:
    """All by their user ids."""

    moderators: set[int]
    on_show: set[int]  # named on the game's page for anyone who can open it
    hidden: set[int]  # named only for the moderators
    owners: dict[int, int]  # of each who shares a seat or asks to, whose seat it is

    @property
    def everyone(self) -> set[int]:
        return {*self.on_show, *self.hidden, *self.owners}

    def seen_by(self, member: int) -> set[int]:
        asking = {partner for partner, owner in self.owners.items() if owner == member}
        return self.on_show | asking | (self.hidden if member in self.moderators else set())


def of(game: Game) -> Company:
    """It must name nobody to a member whom `signup.sheet` and `people.players` do not.

    A host is among them as a moderator or as a player.
    """
    moderators = set(game.serving_moderators.values_list("user", flat=True))
    found = Company(moderators, set(moderators), set(), {})
    unless_masked = found.hidden if game.anonymous else found.on_show
    listed = game.signups.exclude(user=None)
    for member, waiting, owner, is_agreed in listed.values_list(
        "user", "waiting", "shares__user", "is_agreed"
    ):
        if game.phase_id:
            found.hidden.add(member)
        elif not waiting:
            found.on_show.add(member)
        else:
            if owner:
                found.owners[member] = owner
            if is_agreed or not owner:
                unless_masked.add(member)
    if game.phase_id:
        held = Tenure.objects.filter(seat__game=game, until=None).exclude(user=None)
        unless_masked.update(held.values_list("user", flat=True))
    return found
