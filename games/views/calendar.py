"""A member's deadlines as an iCalendar feed. Its address is all that a calendar can show."""

from datetime import timedelta

from django.http import Http404, HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.selectors import deadlines
from mafia_site.accounts import links
from mafia_site.notifications import preferences


@require_safe
def feed(request: HttpRequest, token: str) -> HttpResponse:
    from icalendar import Calendar, Event  # Large, and most processes never need it.

    member = preferences.calendar_owner(token)
    if member is None:
        raise Http404
    calendar = Calendar()
    calendar.add("prodid", "-//mafia-site//deadlines//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", _("Mafia deadlines"))
    calendar.add("refresh-interval", timedelta(hours=1), {"VALUE": "DURATION"})
    for deadline in deadlines.of(member):
        event, url = Event(), links.full_url(request, deadline.path)
        event.add("uid", f"{deadline.key}@mafia-site")
        event.add("dtstamp", timezone.now())
        event.add("dtstart", deadline.at)
        # icalendar would take a backslash and N for a line break: a word joiner parts them.
        event.add("summary", deadline.text.replace("\\N", "\\\u2060N"))
        event.add("description", url)
        event.add("url", url)
        event.add("transp", "TRANSPARENT")
        calendar.add_component(event)
    return HttpResponse(calendar.to_ical(), content_type="text/calendar; charset=utf-8")
