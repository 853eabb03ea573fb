"""Querysets of the games that may be listed for a visitor, a member or an administrator."""

from django.db.models import QuerySet

from games.models import Game, Moderator, Signup, Tenure
from mafia_site.accounts.models import User


def public_games() -> QuerySet[Game]:
    public = Game.objects.filter(visibility=Game.Visibility.PUBLIC, awaits_approval=False)
    return public.select_related("phase")


def live_games() -> QuerySet[Game]:
    """The games under way or taking sign-ups, for administrators. Private games are left out."""
    live = Game.objects.filter(status__in=Game.LIVE)
    return live.exclude(visibility=Game.Visibility.PRIVATE).select_related("phase")


def moderated_by(user: User) -> QuerySet[Game]:
    mine = Moderator.objects.filter(user=user, until=None).values("game")
    return Game.objects.filter(pk__in=mine).select_related("phase")


def games_of(user: User) -> QuerySet[Game]:
    """The games that a member plays in, has signed up for or moderates."""
    played = Tenure.objects.filter(user=user, until=None).values("seat__game")
    joined = Signup.objects.filter(user=user).order_by().values("game")
    moderated = Moderator.objects.filter(user=user, until=None).order_by().values("game")
    return Game.objects.filter(pk__in=played.union(joined, moderated)).select_related("phase")
