"""The steps of an administrator's checklist that are about games."""

from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext as _

from games.models import Game
from mafia_site.accounts.models import User
from mafia_site.face.checklist import Step


def of(user: User) -> list[Step]:
    """Only public games and their own count, or a tick would tell of someone's private game."""
    known = Game.objects.filter(Q(host=user) | Q(visibility=Game.Visibility.PUBLIC))
    has_hosted = known.exclude(pace=Game.Pace.PRACTICE).exists()
    return [
        Step(
            _("Try a practice game"),
            _("A few minutes against bots show what your players will see."),
            reverse("practice_options"),
            Game.objects.filter(host=user, pace=Game.Pace.PRACTICE).exists(),
        ),
        Step(
            _("Host the first game"),
            _("Pick a setup, then share the game’s link."),
            reverse("choose_setup"),
            has_hosted,
        ),
    ]
