"""How many of their games a member has seen through to the end."""

from django.db.models import F, Func, IntegerField, OuterRef, QuerySet, Subquery
from django.utils.translation import gettext as _

from games.models import Signup, Tenure
from games.selectors.afterwards import scores


def _count(held: QuerySet[Tenure]) -> Subquery:
    counted = held.annotate(games=Func(F("pk"), function="COUNT", output_field=IntegerField()))
    return Subquery(counted.values("games"))


def with_records(signups: QuerySet[Signup]) -> dict[Signup, str]:
    """Each sign-up with its member's record in words, or nothing for a bot, in one query.

    It counts the games that a profile does, so it tells of none that is running or off the record.
    """
    held = Tenure.objects.filter(scores.on_the_record("seat__game"), user=OuterRef("user"))
    counted = signups.select_related("user").annotate(
        played=_count(held), finished=_count(held.filter(until=None, seat__modkilled=False))
    )
    return {each: _in_words(each.finished, each.played) if each.user else "" for each in counted}


def _in_words(finished: int, played: int) -> str:
    if not played:
        return _("New here")
    return _("Finished %(finished)d of %(played)d") % {"finished": finished, "played": played}
