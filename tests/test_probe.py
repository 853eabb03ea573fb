import re
from collections import Counter

from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.models import *
from games.services import *
from games.services import replacing, signups, staffing
from tests.afterwards.endings import *
from tests.table import *


def q(m, url):
    for _ in range(2):
        with CaptureQueriesContext(connection) as c:
            r = m.client.get(url)
            if r.streaming:
                b"".join(r.streaming_content)
    assert r.status_code == 200, url
    return Counter(
        re.sub(r"\d+|'[^']*'", "N", re.sub(r"SELECT .*? FROM", "", x["sql"], count=1))[:110]
        for x in c
    )


def world(clock, n, series):
    cast = (
        {f"P{n}x{i}": ["town", "vanilla"] for i in range(4 * n)}
        | {f"M{n}x{i}": ["mafia", "vanilla"] for i in range(n)}
        | {"Ada": ["town", "cop"]}
    )
    opts = ["records", "clues", "first-night-immunity", "must-post", "extra-clues"]
    ts = [start_game(clock, cast, "classic", options=opts, series=series) for _ in range(n)]
    t = ts[0]
    ps = list(t.players.values())
    out = {}
    for _ in range(2 * n):
        for p in ps[: 2 * n]:
            p.posts("hello")
            p.posts("q", "Moderators")
        t.close()
    for i, p in enumerate(ps[: 2 * n]):
        replacing.ask(p.viewer, "x")
        t.mod.submits(f"dashboard/seats/{p.key}/warn/", text="x")
        signups.join(t.member(f"W{n}{i}").viewer)
        staffing.add(t.mod.viewer, t.member(f"Co{n}{i}").user)
    t.mod.user.is_staff = True
    t.mod.user.save()
    for p in [
        "dashboard/",
        "dashboard/review/",
        "dashboard/what-if/",
        "dashboard/rulings/order/",
        "dashboard/undo/",
        "dashboard/clock/",
        "dashboard/people/",
        "dashboard/seats/1/",
        "dashboard/seats/1/replace/",
        "dashboard/moderators/",
        "log/",
        "story/",
        "profiles/",
    ]:
        out[p] = q(t.mod, t.url + p)
    for u in ["/moderate/", "/admin/games/", "/games/new/"]:
        out[u] = q(t.mod, u)
    from games.selectors import deadlines

    with CaptureQueriesContext(connection) as c:
        deadlines.of(t.ada.user)
    out["cal"] = Counter(all=len(c))
    for x in ts:
        end(x, "town")
    for p in ["story/?", "dice/", "series/", "export/", "export/json/", "export/html/"]:
        out[p] = q(t.mod, t.url + p)
    for u in ["/archive/", t.ada.user.get_absolute_url()]:
        out[u] = q(t.mod, u)
    s = open_signups(clock, "classic", options=opts, series=series, size=16, starts_when_full=False)
    for name in cast:
        signups.join(s.member(name).viewer)
    out["signup"] = q(s.mod, s.url)
    out["settings"] = q(s.mod, s.url + "settings/")
    return out


def test_probe(clock):
    series = Series.objects.create(name="S")
    a, b = world(clock, 1, series), world(clock, 2, series)
    for k in a:
        print(k, a[k].total(), b[k].total())
        for s, n in (b[k] - a[k]).items():
            print("     +", n, s)
