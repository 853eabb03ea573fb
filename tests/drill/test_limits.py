"""Each limit in docs/limits.md, just under and far over, on a site with capped memory."""

import html
import json
import re
import resource
import struct
import subprocess
import time
import zlib
from datetime import UTC, datetime, timedelta
from io import BytesIO
from itertools import cycle, islice
from pathlib import Path

import pytest
from PIL import Image
from urllib3 import encode_multipart_formdata

from games import setups
from tests.drill import staging
from tests.drill.clients import TAKEN, UNCHANGED
from tests.drill.drill import Drill
from tests.drill.stacks import Embedded

pytestmark = pytest.mark.soak

KB, MB = 2**10, 2**20
MEMORY, CPU_SECONDS = (1024 * MB,) * 2, (180,) * 2  # for each process. A request has 120 s.
STARCRAFT = setups.builtin_source("starcraft")


@pytest.fixture(scope="module")
def drill(tmp_path_factory):
    with Embedded(tmp_path_factory.mktemp("limits")) as stack:
        for process in stack.sites[0].processes():
            process.rlimit(resource.RLIMIT_DATA, MEMORY)
        yield Drill(stack, games=1, seconds=3600)
        statuses = [Path(f"/proc/{p.pid}/status").read_text() for p in stack.processes(web=True)]
        print("Most memory:", max(int(re.search(r"VmHWM:\s+(\d+)", s)[1]) for s in statuses), "KB")
        assert "MemoryError" not in stack.output
        assert not stack.deaths


@pytest.fixture
def game(drill):
    return next(iter(drill.crowd.games))


def upload(browser, path, **fields):
    body, kind = encode_multipart_formdata(fields)
    return browser.request(path, body, Content_Type=kind)


def says(reply, words):
    return words in html.unescape(reply[1])


def quotes(depth):
    return "> " * depth + "deep"


@pytest.mark.parametrize(
    ("under", "over", "limit"),
    [
        ("word " * 3999 + "words", "word " * 400_000, "at most 20,000 characters"),
        (quotes(20), quotes(9000), "at most 20 deep"),
    ],
    ids=["length", "nesting"],
)
def test_a_post(drill, game, under, over, limit):
    member = drill.browser("Player01")
    fields = member.fill(member.forms(game)["send"][0])

    assert member.send("post", game, "send/", {**fields, "text": under}).outcome == TAKEN
    member.send("post", game, "send/", {**fields, "text": over})
    assert limit in member.reply


def test_a_form_of_a_hundred_megabytes(drill, game):
    reply = upload(drill.browser("Player01"), f"/games/{game}/send/", text="x" * 100 * MB)

    assert reply[0] == 0 or says(reply, "limit of 32 MB")  # It may hang up before all is sent.
    assert drill.stack.sites[0].get("/").status == 200


def test_a_name(drill):
    member = drill.browser("Player02")

    under = member.request("/accounts/profile/", {"username": "n" * 32})
    over = member.request("/accounts/profile/", {"username": "n" * 2 * MB})

    assert under[0] == 302
    assert says(over, "at most 32 characters")


def picture(side, kind, mode="RGB"):
    content = BytesIO()
    Image.new(mode, (side, side)).save(content, kind)
    return content.getvalue()


def claiming(side):
    """A PNG whose header says that it is this large."""
    small = picture(8, "PNG")
    header = b"IHDR" + struct.pack(">II", side, side) + small[24:29]
    return small[:12] + header + struct.pack(">I", zlib.crc32(header)) + small[33:]


@pytest.mark.parametrize(
    ("under", "over", "limit"),
    [
        (lambda: picture(1868, "BMP"), lambda: bytes(30 * MB), "limit of 10 MB"),
        (lambda: picture(7071, "PNG", "RGBA"), lambda: claiming(100_000), "50 megapixels"),
    ],
    ids=["bytes", "pixels"],
)
def test_an_avatar_or_picture(drill, game, under, over, limit):
    member = drill.browser("Player03")

    def both(content):
        file = ("picture", content)
        avatar = upload(member, "/accounts/profile/", username="Player03", picture=file)
        return avatar, upload(member, f"/games/{game}/upload/", picture=file)

    avatar, posted = both(under())
    assert (avatar[0], list(json.loads(posted[1]))) == (302, ["text"])
    assert [says(reply, limit) for reply in both(over())] == [True, True]


def moment(**ahead):
    return f"{datetime.now(UTC) + timedelta(**ahead):%Y-%m-%dT%H:%M}"


def clock_form(moderator, game, path):
    """Without `shown`, so that the first press saves and does not only show the new deadline."""
    form = moderator.form_with("seen", game, path)
    return {name: value for name, value in form.items() if name != "shown"}


@pytest.mark.parametrize("field", ["day_length", "night_length", "review_hold"])
def test_a_phase_or_hold(drill, field):
    moderator = drill.browser(staging.MODERATOR)
    game = drill.stack.backstage(staging.start, 3600)
    path = "dashboard/clock/"

    def set_to(amount, unit):
        fields = {**clock_form(moderator, game, path), "reason": "A drill", "time_zone": "UTC"}
        for name in ("day_length", "night_length"):
            fields |= {f"{name}_0": 1, f"{name}_1": "hours"}
        fields |= {f"{field}_0": amount, f"{field}_1": unit}
        return moderator.request(f"/games/{game}/{path}", fields)

    assert [set_to(30, "days")[0], set_to(1, "minutes")[0]] == [302, 302]
    assert says(set_to(10**6, "days"), "from one minute to 30 days")
    assert says(set_to(0.001, "minutes"), "from one minute to 30 days")


def test_a_break(drill):
    moderator = drill.browser(staging.MODERATOR)
    game, path = drill.stack.backstage(staging.start, 3600), "dashboard/clock/break/"

    def plan(days):
        span = {"starts": moment(days=1), "ends": moment(days=1 + days), "reason": "A drill"}
        fields = {**clock_form(moderator, game, path), **span}
        return moderator.request(f"/games/{game}/{path}", fields)

    assert plan(29.99)[0] == 302
    assert says(plan(300), "within 30 days")


def padded(text, size):
    line = "#" * 79 + "\n"
    return text + "\n" + line * ((size - len(text.encode()) - 1) // len(line))


def test_a_setup_file(drill):
    member = drill.browser("Player04")

    under = upload(member, "/studio/import/", file=("a.toml", padded(STARCRAFT, 256 * KB)))
    over = upload(member, "/studio/import/", file=("a.toml", padded(STARCRAFT, 30 * MB)))

    assert under[0] == 302
    assert says(over, "256 KB")


def coin_flips(count, heading="scenario"):
    """A night on which each of `count` attacks may miss."""
    seats = ", ".join(f'H{n} = ["dark-templar", "hybrid"]' for n in range(count))
    attacks = (f'{{ by = "H{n}", do = "attack", on = "H{(n + 1) % count}" }}' for n in range(count))
    return f'[[{heading}]]\ntitle = "Flips"\nseats = {{ {seats} }}\nN1 = [{", ".join(attacks)}]\n'


def cap():
    resource.setrlimit(resource.RLIMIT_DATA, MEMORY)
    resource.setrlimit(resource.RLIMIT_CPU, CPU_SECONDS)


def marines(count):
    seats = "".join(f'M{n} = "marine"\n' for n in range(count - 1))
    return f'[[scenario]]\nN1 = []\n[scenario.seats]\nH = ["zealot", "hybrid"]\n{seats}'


@pytest.mark.parametrize(
    ("under", "over", "limit"),
    [
        (lambda: marines(60), lambda: marines(60_000), "60 seats"),
        (lambda: padded(marines(8), 32 * MB - KB), lambda: padded("", 320 * MB), "32 MB"),
        (lambda: coin_flips(16), lambda: coin_flips(60), "100,000 ways"),
    ],
    ids=["seats", "bytes", "branches"],
)
def test_a_scenario_on_the_command_line(drill, tmp_path, under, over, limit):
    site, file = drill.stack.sites[0], tmp_path / "scenario.toml"

    def adjudicate(text):
        file.write_text(f'setup = "starcraft"\n{text}')
        result = subprocess.run(
            [*site.program, "adjudicate", "--json", file],
            env=site.variables,
            capture_output=True,
            text=True,
            preexec_fn=cap,
        )
        file.unlink()
        return result.returncode, result.stderr

    assert adjudicate(under()) == (0, "")
    code, error = adjudicate(over())
    assert (code, limit in error) == (2, True), error


def test_branches_on_the_site(drill):
    member = drill.browser("Player05")

    def play(flips):
        upload(member, "/studio/import/", text=f"{STARCRAFT}\n{coin_flips(flips, 'tests')}")
        return member.request(f"{member.location}try/")

    under = play(8)
    assert (under[0], says(under, "Flips"), says(under, "500 ways")) == (200, True, False)
    assert says(play(60), "500 ways")


def test_seats_on_the_site(drill):
    host = drill.browser(staging.MODERATOR)
    game = drill.stack.backstage(staging.start_largest)

    drill.play_until(lambda: len(drill.stack.backstage(staging.phases, game)) > 2, "two closes")

    drill.settle(hurry=True)  # Its bots would slow the tests that follow.
    assert host.request(f"/games/{game}/")[0] == 200
    assert says(host.request("/games/new/starcraft/", {"size": 10**9}), "or equal to 60")


def flood(member, game, kind, path, forms, limit):
    """Send three times the limit. Gives how many were taken in the busiest minute."""
    taken, refusals = [], set()
    for fields in islice(forms, 3 * limit):
        sent = member.send(kind, game, path, fields)
        if sent.outcome == TAKEN:
            taken.append(sent)
        elif sent.outcome != UNCHANGED:
            refusals.add(f"The limit is {limit} " in member.reply)
    assert refusals == {True}
    return max(sum(b.began - a.began >= 0 and b.ended - a.began < 60 for b in taken) for a in taken)


def test_posts_in_a_minute(drill, game):
    member = drill.browser("Player06")
    fields = member.fill(member.forms(game)["send"][0])
    forms = ({**fields, "text": f"At {time.time()}"} for _ in range(1000))

    assert flood(member, game, "post", "send/", forms, 30) == 30


def test_orders_in_a_minute(drill, game):
    member, form = next(
        (member, form)
        for member in map(drill.browser, drill.crowd.games[game])
        for form in member.forms(game).get("order", [])
        if form["ability"] == ["attack"]
    )
    forms = ({**member.fill(form), "targets-0": seat} for seat in cycle(form["targets-0"]))

    assert flood(member, game, "order", "order/", forms, 120) == 120
