"""Build the API's answers from the pages' selectors.

Fields are copied one by one, so that a field added for a page does not appear in the API.
"""

from datetime import datetime

from django.db.models import Q

from games import access, engine
from games.access import Channel, Viewer
from games.api import shapes
from games.models import Game
from games.selectors.hosting import summary
from games.selectors.play import count, order_sheet, people, polls, role_card
from games.selectors.thread import composing, paging
from games.selectors.thread.posts import Shown, show
from mafia_site.accounts.models import User

THREAD = "thread"  # the game thread's handle, which in a page's address is empty


def _phase(game: Game) -> shapes.Phase | None:
    clock = summary.summary(game).clock
    return shapes.Phase.model_validate(clock, from_attributes=True) if clock else None


def _listed(game: Game) -> shapes.Listed:
    return shapes.Listed.model_validate({**vars(summary.summary(game)), "phase": _phase(game)})


def games(user: User, *, mine: bool, status: str | None, offset: int, limit: int) -> shapes.Games:
    which = Q(pk__in=access.games_of(user).values("pk"))
    if not mine:
        which |= Q(pk__in=access.public_games().values("pk"))
    found = Game.objects.filter(which, **({"status": status} if status else {}))
    newest = found.select_related("phase").defer("stored_state").order_by("-created_at", "-pk")
    page = newest[offset : offset + limit]
    return shapes.Games(games=[_listed(each) for each in page], total=found.count())


def _seats(players: list[people.Player]) -> list[shapes.Seat]:
    return [
        shapes.Seat(
            seat=each.face.key,
            name=each.face.name,
            alive=each.alive,
            is_bot=each.face.is_bot,
            known=each.known,
            result=each.result,
        )
        for each in players
    ]


def game(viewer: Viewer, now: datetime) -> shapes.Game:
    started = viewer.game.phase is not None
    return shapes.Game(
        **dict(_listed(viewer.game)),
        moderators=people.moderators(viewer.game),
        seats=_seats(people.players(viewer)) if started else [],
        channels=[
            shapes.Channel(
                handle=each.handle or THREAD,
                name=each.name,
                last_post=paging.last_number(viewer, each),
                closed=composing.why_closed(viewer, each, now),
                nameless=each.is_nameless,
            )
            for each in (viewer.channels if started else [])
            if not each.is_side
            or paging.last_number(viewer, each)
            or paging.is_listed_when_empty(viewer, each)
        ],
    )


def posts(viewer: Viewer, channel: Channel, after: int, limit: int, now: datetime) -> shapes.Posts:
    last = paging.last_number(viewer, channel)
    wanted = access.posts(viewer, channel).filter(
        number__range=(after + 1, min(after + limit, last))
    )
    sources = dict(wanted.values_list("number", "source"))
    shown = [
        shapes.Post(
            number=each.number,
            kind=each.kind,
            seat=each.face.key or None if each.face else None,
            author=each.face.name if each.face else None,
            title=each.title,
            text=sources[each.number] if viewer.moderates or not each.hidden else "",
            html=str(each.html),
            at=each.at,
            edited=each.edited,
            hidden=each.hidden,
            void=each.void,
            nameless=each.nameless,
            reactions=_reactions(each),
            member=each.member or None,
        )
        for each in (show(viewer, channel, wanted, now) if sources else [])
    ]
    return shapes.Posts(posts=shown, last_post=last)


def _reactions(post: Shown) -> list[shapes.Reaction]:
    return [
        shapes.Reaction(
            emoji=emoji,
            count=len(faces),
            mine=emoji in post.own_reactions,
            by=[shapes.Reactor(seat=face.key or None, name=face.name) for face in faces],
        )
        for emoji, faces in post.reactions
    ]


def _count(drawn: count.Count) -> shapes.Count:
    return shapes.Count(
        wagons=[
            shapes.Wagon(
                option=wagon.face.key if wagon.face else engine.NO_ELIMINATION,
                name=wagon.name,
                votes=wagon.votes,
                voters=[shapes.Voter(seat=each.face.key, post=each.post) for each in wagon.voters],
            )
            for wagon in drawn.wagons
        ],
        not_voting=[face.key for face in drawn.not_voting],
        threshold=drawn.threshold,
        outlook=drawn.outlook,
        terms=drawn.terms,
        locked=drawn.is_locked,
    )


def counted(viewer: Viewer) -> shapes.Counted:
    drawn = count.running(viewer)
    return shapes.Counted(
        phase=_phase(viewer.game),
        count=_count(drawn) if drawn else None,
        polls=[
            shapes.Poll(ability=p.ability, name=p.name, word=p.word, count=_count(p.count))
            for p in polls.running(viewer)
        ],
    )


def perspective(viewer: Viewer) -> shapes.Perspective:
    players, orders = people.players(viewer), order_sheet.sheet(viewer, polls=True)
    own, paper = role_card.role(viewer, players), count.ballot_paper(viewer)
    return shapes.Perspective(
        phase=_phase(viewer.game),
        seat=viewer.seat.key if viewer.seat else None,
        moderates=viewer.moderates,
        role=_role(own) if own else None,
        seats=_seats(players),
        legal_orders=_offers(orders) if orders else [],
        orders=_standing(viewer),
        ballot=shapes.Ballot(
            may_post=paper.may_post,
            may_cast_privately=paper.may_cast_privately,
            option=paper.option or None,
            posted=paper.posted,
            options=list(paper.options),
        )
        if paper
        else None,
        left_to_dice=list(seat.left_to_dice) if (seat := viewer.perspective.own) else [],
    )


def _role(own: role_card.Role) -> shapes.Role:
    card, who = own.card, own.character
    return shapes.Role(
        title=card.title,
        team=card.team,
        goal=card.goal,
        alive=own.alive,
        abilities=[shapes.Ability.model_validate(vars(each)) for each in card.abilities],
        always=list(card.always),
        held={name: many for name, _description, many in own.held},
        results=[shapes.Result(phase=each.phase, text=each.text) for each in own.results],
        character=shapes.Character(
            name=who.name,
            picture=who.portrait.url if who.portrait else None,
            text=who.text,
            safe_claim=who.claim,
        )
        if who
        else None,
    )


def _offers(orders: order_sheet.Sheet) -> list[shapes.Offer]:
    return [
        shapes.Offer(
            actor=row.actor.key,
            ability=option.ability,
            name=option.name,
            uses_left=option.uses_left,
            slots=[
                shapes.Slot(
                    label=each.label,
                    count=each.count,
                    candidates=[face.key for face in each.candidates],
                )
                for each in option.pickers
            ],
            choices=[key for key, _words in option.choices],
            takes_clue=option.takes_clue,
            most_text=option.most_text,
            instant=option.is_instant,
            public=option.is_public,
        )
        for row in orders.rows
        for option in row.options
        if not option.why_not
    ]


def _standing(viewer: Viewer) -> list[shapes.Order]:
    if viewer.game.is_over:
        return []
    return [
        shapes.Order(
            actor=each.order.actor,
            ability=each.order.ability,
            targets=list(each.order.targets),
            choice=each.order.choice,
            text=viewer.narrator.order(each.order),
            withdrawable=each.withdrawable,
        )
        for row in viewer.perspective.sheet
        for each in row.standing
    ]
