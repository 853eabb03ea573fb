"""Every page that grows with a setup: the studio's, the public ones, and a game's."""

import json
import tomllib
from functools import partial

from games.services.hosting import signups
from games.setups import limits
from games.studio.models import Draft
from tests.studio.author import Author
from tests.table import HTMX, Member, open_signups

TABS = ("", "teams/", "roles/", "abilities/", "rules/", "casts/", "try/", "balance/", "share/")
DASHBOARD = ("", "review/", "what-if/", "people/", "seats/1/", "rulings/")
RULINGS = ("order", "recast", "add-effect", "clear-effect", "kill", "end")


def requests(source, clock, name="Ada"):
    """Gives each page's name, and a function that asks for it. Call each before taking the next."""
    author, visitor = Author(name), Member()
    yield "import", lambda: author.uploads(source.encode())
    author.url = Draft.objects.latest("pk").get_absolute_url()
    for path in (*TABS, "text/", "versions/1/"):
        yield f"studio/{path}", partial(author.get, path)
    for section, value in tomllib.loads(source).items():
        if section in limits.PARTS:
            key = max(value, key=lambda each: len(json.dumps(value[each])))
            yield f"studio form: {section}", partial(author.get, f"edit/{section}/", key=key)
            yield (
                f"studio delete: {section}",
                partial(author.get, f"edit/{section}/delete/", key=key),
            )
        elif section in ("night", "rules"):
            yield f"studio form: {section}", partial(author.get, f"edit/{section}/")
    reviewer, review = Member(f"{name}'s reviewer"), f"{author.url}review/"
    author.client.post(review, {"do": "invite", "member": reviewer.name})
    reviewer.client.post(review, {"do": "accept"})
    yield "a draft's review", partial(reviewer.client.get, review)
    yield "publish", partial(author.client.post, f"{author.url}versions/1/publish/")
    key = author.draft.library_slug
    yield "borrow", partial(author.get, "borrow/", **{"from": key})
    yield "library", partial(visitor.client.get, "/setups/")
    yield "public rules", partial(visitor.client.get, f"/setups/{key}/")
    yield "host form", partial(author.client.get, f"/games/new/{key}/")
    yield (
        "cast editor",
        partial(author.client.post, f"/games/new/{key}/", {"size": 60}, headers=HTMX),
    )

    table = open_signups(clock, key, source=source, host=name, starts_when_full=False)
    player = table.member(f"{name}'s guest")
    signups.join(player.viewer)
    signups.fill_with_bots(table.mod.viewer)
    yield "sign-ups", table.mod.get
    yield "a cast's review", partial(table.mod.get, "review/")
    yield "start", partial(table.mod.client.post, f"{table.url}signups/", {"do": "start"})
    for path in ("", "rules/", "catch-up/"):
        yield f"game/{path}", partial(player.get, path)
    state = table.game.state
    busiest = max(
        state.seats, key=lambda key: sum(m.trait == "tr2" for m in state.seats[key].traits)
    )
    yield "game, as a commander", partial(table.mod.get, **{"as": busiest})
    for path in (*DASHBOARD, *(f"rulings/{kind}/" for kind in RULINGS)):
        yield f"dashboard/{path}", partial(table.mod.get, f"dashboard/{path}")
