"""The public votes, looked back on."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games import access
from games.access import Viewer
from games.forms.playing import number, word
from games.forms.studying import post_number
from games.selectors import (
    activity,
    count_text,
    past_counts,
    people,
    phases,
    vote_history,
    wagon_chart,
)
from games.views.replies import show
from games.views.studying import no_such_post


def _days(viewer: Viewer) -> list[phases.Named]:
    return [phase for phase in phases.so_far(viewer) if phase.kind == "day"]


def _counted(
    request: HttpRequest, viewer: Viewer, day: past_counts.Day, post: int | None
) -> dict[str, Any]:
    count, title = past_counts.as_of(viewer, day, post), day.phase.name
    if post:
        title = _("%(day)s, as of post #%(post)d") % {"day": title, "post": post}
    else:
        title = (_("%s so far") if day.is_open else _("%s at its close")) % title
    url = request.build_absolute_uri(viewer.game.get_absolute_url())
    return {
        "day": day.phase,
        "is_open": day.is_open,
        "post": post,
        "title": title,
        "count": count,
        "chart": wagon_chart.chart(viewer, day, post),
        "markdown": count_text.markdown(count, title, url),
        "bbcode": count_text.bbcode(count, title, url),
    }


@require_safe
def count(request: HttpRequest, slug: str) -> HttpResponse:
    viewer, typed = access.reader(request, slug), word(request.GET, "post")
    days, post, error = _days(viewer), None, ""
    standing = [day.serial for day in days if not day.void]
    serial = number(request.GET, "day") or max(standing, default=0)
    if typed:
        made_in = past_counts.phase_of(viewer, post_number(typed))
        if made_in is None:
            error = no_such_post(viewer, viewer.channels[0])
        elif made_in in [day.serial for day in days]:
            serial, post = made_in, post_number(typed)
        else:
            error = _("That post belongs to a night, when there is no count.")
    found = past_counts.days(viewer, serial) if serial else []
    context = _counted(request, viewer, found[0], post) if found else {}
    return show(request, viewer, "study/count", days=days, error=error, **context)


@require_safe
def history(request: HttpRequest, slug: str) -> HttpResponse:
    viewer, asked = access.reader(request, slug), request.GET
    serial, voter, target = number(asked, "day"), word(asked, "voter"), word(asked, "target")
    return show(
        request,
        viewer,
        "study/history",
        days=_days(viewer),
        faces=people.faces(viewer.game).values(),
        serial=serial,
        voter=voter,
        target=target,
        changes=vote_history.changes(viewer, past_counts.days(viewer, serial), voter, target),
    )


@require_safe
def activity_table(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = access.reader(request, slug)
    every = {phase.serial: phase for phase in phases.so_far(viewer)}
    phase = every.get(number(request.GET, "phase"), every[viewer.phase.serial])
    rows = activity.table(viewer, phase.serial)
    return show(request, viewer, "study/activity", phases=every.values(), phase=phase, rows=rows)
