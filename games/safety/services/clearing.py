"""Take down an offensive comment; or a profile, with the copies that games have frozen."""

from django.urls import reverse
from django.utils.translation import gettext as _

from games.models import ALL, Comment, Game, Seat, Signup
from games.safety.selectors import subjects
from games.selectors.hosting import profiles
from games.services.locking import lock
from games.services.thread import new_posts
from mafia_site.accounts import notices
from mafia_site.accounts.forms.profile import TEXTS
from mafia_site.accounts.models import User

EMPTY: dict[str, object] = {**dict.fromkeys(TEXTS, ""), "avatar": "", "avatar_colours": []}


def remove(comment: Comment) -> None:
    assert comment.game_id is not None
    with lock(comment.game_id) as locked:
        Comment.objects.filter(pk=comment.pk).update(is_removed=True)
        locked.touch(ALL)


def clear(member: User | None, reported: Seat | None) -> None:
    """Clear the member's profile, its copies in games under way, and the reported seat's."""
    seats = {reported} if reported else set()
    if member:
        User.objects.filter(pk=member.pk).update(**EMPTY)
        # A start would otherwise bring back the profile that they joined with (M23).
        Signup.objects.filter(user=member).update(profile={"name": member.username, **EMPTY})
        running = Seat.objects.filter(game__status=Game.Status.RUNNING, game__anonymous=False)
        held = running.filter(tenures__user=member).exclude(game__pace=Game.Pace.PRACTICE)
        seats |= {seat for seat in held if subjects.first_owner(seat) == member}
        text = _("An administrator has cleared your profile, since it broke the site’s rules.")
        notices.notify(member, text, reverse("profile_edit"))
    for seat in sorted(seats, key=lambda each: each.game_id):
        _clear_frozen(seat)


def _clear_frozen(frozen: Seat) -> None:
    with lock(frozen.game_id) as locked:
        seat = locked.game.roster[frozen.key]
        if not any(seat.profile.get(field) for field in EMPTY):
            return
        seat.profile = {**seat.profile, **EMPTY}
        seat.save(update_fields=["profile"])
        if profiles.are_studied(locked.game) and not locked.game.is_over:
            text = _("An administrator has cleared %s’s profile. Earlier clues may refer to it.")
            new_posts.notice(locked, text % seat.name)
        locked.touch(ALL)
