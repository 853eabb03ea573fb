"""One day's public count as of one post, with its chart."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from games import remembered
from games.access import Viewer
from games.selectors import past_counts, phases, wagon_chart
from games.selectors.count import Count


@dataclass(frozen=True)
class CountPage:
    day: phases.Named
    is_open: bool
    post: int | None
    title: str
    count: Count
    chart: wagon_chart.Chart | None

    size = 40_000


@remembered.for_everyone
def count_page(viewer: Viewer, serial: int, post: int | None) -> CountPage | None:
    day = past_counts.day(viewer, serial)
    if day is None:
        return None
    if post:
        title = _("%(day)s, as of post #%(post)d") % {"day": day.phase.name, "post": post}
    else:
        title = (_("%s so far") if day.is_open else _("%s at its close")) % day.phase.name
    count, chart = past_counts.as_of(viewer, day, post), wagon_chart.chart(viewer, day, post)
    return CountPage(day.phase, day.is_open, post, title, count, chart)
