"""Ask to share a signed-up member's seat, and answer such a request."""

from collections.abc import Collection

from django.utils.translation import gettext as _

from games.access import Viewer
from games.models import ALL, Game, Signup
from games.selectors.hosting import profiles
from games.services import limits
from games.services.hosting import avoiding, sharing, signups, starting
from games.services.locking import Declined, locked_for
from games.services.notices import notifying
from mafia_site.accounts.models import User
from mafia_site.accounts.notices import nudge
from mafia_site.names import name_key, name_problem, tidy_name


def ask(viewer: Viewer, owners_name: str, shared_name: str, despite: Collection[str] = ()) -> None:
    with locked_for(viewer) as locked:
        game, user = locked.game, locked.user
        assert user is not None
        signups.require_signups_open(locked)
        if not game.allows_pairs:
            raise Declined(_("Seats in this game cannot be shared."))
        if own := game.signups.filter(user=user).first():
            if own.shares and str(own.shares) == owners_name:  # The form was sent twice.
                return
            raise Declined(_("You are on this game's list already. Leave it first."))
        signups.require_eligible(locked)
        owner = next((s for s in starting.seated(game) if s.user and str(s) == owners_name), None)
        if owner is None or owner.user_id is None:
            raise Declined(_("%s has no seat in this game to share.") % owners_name)
        # Under aliases nobody is told which seats are shared.
        if not game.anonymous and owner.partners.filter(is_agreed=True).exists():
            raise Declined(_("%s already shares their seat.") % owners_name)
        limits.PARTNERS.require_room(owner.partners.all())
        avoiding.require_warned(locked, despite)
        Signup.objects.create(
            game=game,
            user=user,
            profile=profiles.of_member(user),
            waiting=True,
            shares=owner,
            shared_name="" if game.anonymous else _checked(game, shared_name, owner, user),
            at=locked.now,
        )
        text = _("Someone asks to share your seat in %s.") % game.title
        nudge([owner.user_id], text, game.url, f"{game.slug}/partners")
        avoiding.tell_of(locked, user)
        locked.touch(ALL)


def _checked(game: Game, name: str, owner: Signup, partner: User) -> str:
    if not (name := tidy_name(name)):
        return ""
    if problem := name_problem(name):
        raise Declined(problem)
    others = game.signups.exclude(pk=owner.pk).exclude(shares=owner).select_related("user")
    taken = {name_key(str(each)) for each in others if not each.waiting}
    taken |= {name_key(each.shared_name) for each in others if each.is_agreed}
    members = User.objects.named(name).exclude(pk__in=[owner.user_id, partner.pk])
    if name_key(name) in taken or members.exists():
        raise Declined(_("“%s” is another member's or another seat's name.") % name)
    return name


def answer(viewer: Viewer, name: str, *, agrees: bool) -> None:
    """The seat's owner agrees or declines. Declining also ends an agreement."""
    with locked_for(viewer) as locked:
        game = locked.game
        signups.require_signups_open(locked)
        requests = game.signups.filter(shares__user=locked.user)
        request = requests.filter(user__in=User.objects.named(name)).first()
        if request is None or request.user is None or request.shares is None:
            raise Declined(_("%s is no longer asking to share your seat.") % name)
        if not agrees:
            why = _("%(owner)s will not share their seat in %(game)s with you.")
            sharing.turn_away(locked, [request], why)
        elif not request.is_agreed:
            signups.require_out_of_the_queue(locked)
            if requests.filter(is_agreed=True).exists():
                raise Declined(_("A seat holds two people at most, and you already share yours."))
            _checked(game, request.shared_name, request.shares, request.user)
            request.is_agreed = True
            request.save()
            text = _("%(owner)s has agreed to share their seat in %(game)s with you.")
            names = {"owner": request.shares, "game": game.title}
            notifying.to_member(locked, request.user, text % names)
            avoiding.tell_of(locked, request.user)
        locked.touch(ALL)
