"""A member's deadlines as an iCalendar feed. Calendars cannot sign in, so a token is in the URL."""

import re
from datetime import datetime, timedelta

from django.core.cache import cache
from django.http import Http404, HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.selectors.clock import deadlines
from mafia_site.accounts import links
from mafia_site.accounts.models import User
from mafia_site.face import current
from mafia_site.notifications import preferences

SEEN_KEPT_SECONDS = 30 * 24 * 60 * 60
# Control characters other than line feed, for which iCalendar has no escape.
CONTROLS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028\u2029]")


@require_safe
def feed(request: HttpRequest, token: str) -> HttpResponse:
    from icalendar import Calendar, Event  # Large, and most processes never need it.

    member = preferences.calendar_owner(token)
    if member is None:
        raise Http404
    calendar = Calendar()
    calendar.add("prodid", "-//mafia-site//deadlines//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", _text(_("%s deadlines") % current.face().name))
    calendar.add("refresh-interval", timedelta(hours=1), {"VALUE": "DURATION"})
    for deadline in deadlines.of(member):
        event, url = Event(), links.full_url(request, deadline.path)
        event.add("uid", f"{deadline.key}@mafia-site")
        # A calendar keeps its own copy of an event unless these show that ours is newer.
        modified = _first_seen(member, deadline)
        event.add("sequence", deadline.version)
        event.add("last-modified", modified)
        event.add("dtstamp", modified)
        event.add("dtstart", deadline.at)
        event.add("summary", _text(deadline.text))
        event.add("description", url)
        event.add("url", url)
        event.add("transp", "TRANSPARENT")
        calendar.add_component(event)
    return HttpResponse(calendar.to_ical(), content_type="text/calendar; charset=utf-8")


def _text(text: str) -> str:
    # icalendar would read `\N` as a line break, so a word joiner goes between the two.
    return CONTROLS.sub(" ", text).replace("\\N", "\\\u2060N")


def _first_seen(member: User, deadline: deadlines.Deadline) -> datetime:
    """When this member's feed first had this version of the deadline; now, if unknown."""
    key = f"calendar/{member.pk}/{deadline.key}"
    since: datetime
    version, since = cache.get(key, (None, None))
    if version != deadline.version:
        since = timezone.now()
        cache.set(key, (deadline.version, since), SEEN_KEPT_SECONDS)
    return since
