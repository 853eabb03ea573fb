"""Reports, warnings and bans tell a running game's secrets to no administrator, playing or not."""

import pytest

from games.safety import access
from games.safety.models import Complaint
from mafia_site.accounts.models import User
from tests.safety.reporting import QUEUE, reports, reports_post, says, sends
from tests.secrecy.looking import TOKENS
from tests.secrecy.samples import WHISPER
from tests.secrecy.worlds import ADDRESS, NAMES, assert_none, leaks
from tests.table import STARCRAFT, start_game

pytestmark = pytest.mark.usefixtures("_outputs")

CAST = dict(zip(NAMES, ["medic", "cerebrate", STARCRAFT["Inf"]], strict=False))
CAST |= dict(zip(NAMES[3:], ["ghost", "high-templar", STARCRAFT["Hyb"]], strict=False))
CAST |= {"Gus": "marine", "Hal": "technician"}


def _seated(w, cast=CAST, **settings):
    """Ada, the Medic, is an administrator. So are Staff, who has no part, and Mod."""
    User.objects.filter(username="Ada").update(is_staff=True)
    secret = "one secret" if settings.get("anonymous") or not w.is_twin else "another secret"
    table = start_game(w.clock, cast, secret=secret, **ADDRESS, **settings)
    w.gather(table, {"player": table.ada})
    return table


def _publicly(reporter, number, **data):
    TOKENS.seed(f"post {number}")  # Its address is random, and alike in both games.
    assert "Your report is sent" in reports_post(reporter, number, **data)


def _case(number):
    return f"{QUEUE}{Complaint.objects.get(post__channel='thread', post__number=number).key}/"


def in_private(w):
    """Only the twin has reports from the Hive, and its public post has another reporter."""
    table = _seated(w)
    number = says(table.bo, WHISPER if w.varies() else "Hello", "Hive")
    table.close()
    public = says(table.di, "You are all fools")
    _publicly(table.cy if w.varies() else table.ed, public, words=WHISPER * w.varies())
    if w.varies():
        assert "is sent" in reports_post(table.cy, number, "Hive", words=WHISPER)
        assert "is sent" in reports_post(table.gus, public, reason="cheating", words=WHISPER)
        for what in ("", "profile/"):
            assert "is sent" in reports(table.cy, table.bo, what, game=table.slug, words=WHISPER)
        hive = Complaint.objects.get(reason="abuse", kind="post", is_public=False)
        assert "Done" in sends(table.mod, f"{QUEUE}{hive.key}/", do="warn", text=WHISPER)
    yield "day"


def under_aliases(w):
    """The same aliases are reported, warned and banned, but other members hold them."""
    player, *others = CAST
    if w.varies():
        others.reverse()  # aliases are handed out in the order of joining
    table = _seated(w, {name: CAST[name] for name in [player, *others]}, anonymous=True)
    first, second, third, reporter = (table.players[name] for name in others[:4])
    table.close()
    numbers = [says(each, "You are all fools") for each in (first, second, third)]
    for number in numbers:
        _publicly(reporter, number, words=f"It is {reporter.name} here")
    assert "Done" in sends(table.mod, _case(numbers[0]), do="warn", text=f"{first.name}, stop")
    assert "The ban begins" in sends(table.mod, _case(numbers[1]), do="ban", reason="Rude")
    yield "day"


def in_a_private_game(w):
    """That it exists is a secret, even when the reporter calls for an administrator."""
    table = _seated(w, visibility="private")
    table.close()
    number = says(table.di, WHISPER if w.varies() else "Hello")
    if w.varies():
        assert "is sent" in reports_post(table.ed, number, calls="on")
    yield "day"


def administration(scene, who, moment):
    pages = ["/admin/", QUEUE, "/admin/members/", "/admin/games/", "/notices/"]
    for member in User.objects.filter(username__in=["Bo", "Cy", "Hal"]).order_by("pk"):
        pages += [f"/admin/members/{member.pk}/{page}" for page in ("", "warn/")]
    seen = {page: scene.ask("GET", page) for page in pages}
    for each in Complaint.objects.all():
        page = f"{QUEUE}{each.key}/"
        tries = [{"do": "withdraw"}, {"do": "warn", "text": "Hm"}, {"do": "ban", "reason": "Hm"}]
        replies = [scene.ask("GET", page), *(scene.ask("POST", page, form) for form in tries)]
        if {reply.status for reply in replies} != {404}:
            seen |= {f"{page} {place}": reply for place, reply in enumerate(replies)}
    return seen


@pytest.mark.slow
@pytest.mark.parametrize(
    ("story", "viewers"),
    [
        (in_private, ["player", "staff"]),
        (under_aliases, ["player", "staff"]),
        (in_a_private_game, ["staff"]),
    ],
)
def test_an_administrator_cannot_tell_two_games_apart_by_their_reports(clock, story, viewers):
    assert_none(leaks(clock, story, viewers, administration))


@pytest.mark.soak
@pytest.mark.parametrize("story", [in_private, under_aliases])
def test_a_broken_seal_would_be_found(clock, story, monkeypatch):
    monkeypatch.setattr(access, "is_whole", lambda complaint: True)

    assert leaks(clock, story, ["player"], administration)
