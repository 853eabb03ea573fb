"""The orders that a player has given and may give, their team's sheet included."""

from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from games import engine
from games.access import Viewer
from games.engine.orders.commanding import sheet_of
from games.models import ClueOffer, Game, Tenure
from games.selectors.play import people
from games.selectors.play.people import Face

ROOM = 500_000  # the most bytes of HTML for one sheet's forms


@dataclass(frozen=True)
class Picker:
    label: str
    count: int
    candidates: list[Face]
    picked: tuple[str, ...]


@dataclass(frozen=True)
class Option:
    """One ability of one actor: its form, or why there is none."""

    ability: str
    name: str
    icon: str
    description: str
    uses_left: int | None
    why_not: str
    pickers: list[Picker]
    choices: list[tuple[str, str]]
    chosen: str
    takes_clue: bool
    clue: str
    unfolded: bool
    choice_label: str
    most_text: int  # if it is not 0, the choice is the player's own words
    is_instant: bool
    is_public: bool
    is_link: bool = False  # the form did not fit in `ROOM`, so a link to it is shown

    @property
    def size(self) -> int:
        """An upper estimate of the form's HTML, in bytes."""
        listed = len(self.choices) + sum(len(each.candidates) for each in self.pickers)
        return 2000 + 400 * listed + 6 * len(self.description + self.chosen)


@dataclass(frozen=True)
class Clue:
    text: str
    verdict: str
    reason: str


@dataclass(frozen=True)
class Receipt:
    ability: str
    text: str
    giver: str  # empty for the viewer's order for themselves
    withdrawable: bool
    manual: bool
    clue: Clue | None


@dataclass(frozen=True)
class Row:
    actor: Face
    is_me: bool
    receipts: list[Receipt]
    options: list[Option]

    @property
    def is_open(self) -> bool:
        return any(not option.why_not for option in self.options)


@dataclass(frozen=True)
class Sheet:
    rows: list[Row]
    allowances: list[tuple[str, int, int]]  # what, how many left, of how many
    forced: str  # the ability that is used automatically if no order is given (M5)
    left_to_dice: str  # the abilities among which the dice pick if no order is given (K45, K64)


@dataclass(frozen=True)
class Attempt:
    """What a form holds: an order that was refused, or else the one that stands."""

    order: engine.Order
    clue: str
    refused: bool = True


def sheet(viewer: Viewer, attempt: Attempt | None = None, *, polls: bool = False) -> Sheet | None:
    """The viewer's own ballots in open polls are left out unless `polls`: pages show them apart."""
    game, seen = viewer.game, viewer.perspective
    if seen.own is None or not seen.sheet or game.is_over:
        return None
    apart = set() if polls else {(seen.own.seat, each.ability) for each in seen.open_polls}
    faces, abilities = people.faces(game), game.setup.abilities
    offered = viewer.phase.clue_offers.select_related("killer")
    clues = {each.killer.key: each for each in offered} if "extra-clues" in game.options else {}
    offers = {(each.actor, each.ability): each for each in viewer.offers}
    rows = [
        Row(
            faces[row.actor],
            row.actor == seen.own.seat,
            [
                _receipt(viewer, each, clues.get(row.actor))
                for each in row.standing
                if (row.actor, each.order.ability) not in apart
            ],
            [
                _option(
                    viewer,
                    offers.get((row.actor, each.ability)),
                    each,
                    faces,
                    _filled(row, each, clues, attempt),
                )
                for each in row.abilities
                if (row.actor, each.ability) not in apart and _is_listed(game, each)
            ],
        )
        for row in seen.sheet
    ]
    allowances = [
        (_limit_name(game, each), each.left, each.most) for each in seen.allowances if each.most
    ]
    by_dice = [abilities[key].name for key in dict.fromkeys(seen.own.left_to_dice)]
    return Sheet(
        _fitted([row for row in rows if row.receipts or row.options]),
        allowances,
        abilities[seen.own.forced].name if seen.own.forced and not by_dice else "",
        ", ".join(by_dice),
    )


def _fitted(rows: list[Row]) -> list[Row]:
    """Turn forms into links once the sheet passes `ROOM`.

    A player who orders for a large team may have hundreds of forms.
    """
    left = ROOM
    for row in rows:
        for index, option in enumerate(row.options):
            left -= option.size
            if left < 0 and not option.unfolded:
                row.options[index] = replace(option, is_link=True, pickers=[], choices=[])
    return rows


def _is_listed(game: Game, status: engine.AbilityStatus) -> bool:
    """Leave out what is for another time, unless its uses are limited. The card lists them all."""
    code = status.refusal.code if status.refusal else ""
    if code in ("dead", "dead-only") or (code and status.ability in game.setup.kits.polls):
        return False
    return status.uses_left is not None or code not in ("night-only", "day-only")


def _uses_left(
    viewer: Viewer, offer: engine.Offer | None, status: engine.AbilityStatus
) -> int | None:
    """A gift's uses are those of the traits that give it (K30)."""
    own, traits = viewer.perspective.own, viewer.game.setup.traits
    if status.uses_left is not None or not (own and offer and offer.actor == own.seat):
        return status.uses_left
    gifts = [h for h in own.held if status.ability in getattr(traits[h.trait], "abilities", ())]
    is_counted = gifts and all(traits[each.trait].uses for each in gifts)
    return sum(each.count for each in gifts) if is_counted else None


def _limit_name(game: Game, allowance: engine.Allowance) -> str:
    names = [game.setup.abilities[ability].name for ability in allowance.abilities]
    return min(names, key=len) if names else _("Orders")


def _receipt(viewer: Viewer, standing: engine.StandingOrder, offer: ClueOffer | None) -> Receipt:
    order = standing.order
    giver = viewer.game.names[order.giver]
    if viewer.audience == order.giver:
        giver = "" if order.actor == order.giver else _("you")
        if viewer.seat and viewer.seat.is_shared:
            giver = _holder_who_gave(viewer, order)
    return Receipt(
        order.ability,
        viewer.narrator.order(order),
        _("a moderator") if standing.by_moderator else giver,
        standing.withdrawable,
        standing.manual,
        Clue(offer.text, offer.verdict, offer.reason) if offer and standing.kills else None,
    )


def _holder_who_gave(viewer: Viewer, order: engine.Order) -> str:
    """Which of a shared seat's two players gave this order of the seat's."""
    theirs = viewer.phase.entries.filter(
        act__kind="order", user__in=Tenure.objects.filter(seat=viewer.seat).values("user")
    )
    for act, member, name in theirs.order_by("-pk").values_list("act", "user", "user__username"):
        if act and (act["actor"], act["ability"]) == (order.actor, order.ability):
            return _("you") if viewer.user and member == viewer.user.pk else str(name)
    return ""


def _filled(
    row: engine.SheetRow,
    status: engine.AbilityStatus,
    clues: dict[str, ClueOffer],
    attempt: Attempt | None,
) -> Attempt:
    """What an ability's form starts with."""
    if attempt and (attempt.order.actor, attempt.order.ability) == (row.actor, status.ability):
        if attempt.order.targets or attempt.order.choice or attempt.clue:
            return attempt
        return replace(_filled(row, status, clues, None), refused=True)  # opened, not submitted
    blank = engine.Order(row.actor, row.actor, status.ability)
    order = next((e.order for e in row.standing if e.order.ability == status.ability), blank)
    return Attempt(order, clues[row.actor].text if row.actor in clues else "", refused=False)


def _option(
    viewer: Viewer,
    offer: engine.Offer | None,
    status: engine.AbilityStatus,
    faces: dict[str, Face],
    filled: Attempt,
) -> Option:
    key, ability = status.ability, viewer.game.setup.abilities[status.ability]
    reading = viewer.game.setup.readings.get(ability.choice)
    why_not = viewer.narrator.refusal(status.refusal) if status.refusal else ""
    return Option(
        key,
        ability.name,
        ability.icon,
        ability.description,
        _uses_left(viewer, offer, status),
        why_not or ("" if offer else _("There is nobody to use it on.")),
        pickers(offer, faces, filled.order.targets) if offer else [],
        [(each, viewer.narrator.choice(key, each)) for each in offer.choices] if offer else [],
        filled.order.choice or "",
        bool(offer and offer.kills and "extra-clues" in viewer.game.options),
        filled.clue,
        unfolded=filled.refused or (len(viewer.offers) == 1 and not filled.order.targets),
        choice_label=reading.name if reading else _("Change it to"),
        most_text=ability.text or 0,
        is_instant=ability.instant,
        is_public=ability.public,
    )


def pickers(offer: engine.Offer, faces: dict[str, Face], picked: tuple[str, ...]) -> list[Picker]:
    found = []
    for slot in offer.slots:
        label = slot.label or (_("Target") if slot.count == 1 else _("Targets"))
        found.append(
            Picker(label, slot.count, [faces[key] for key in slot.candidates], picked[: slot.count])
        )
        picked = picked[slot.count :]
    return found


def readers(game: Game, actor: str) -> list[str]:
    """The seats whose order sheets show this actor."""
    state = game.state
    return [
        k for k, seat in state.seats.items() if any(s.id == actor for s in sheet_of(state, seat))
    ]
