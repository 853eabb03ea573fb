"""Rated games, and the leaderboard as it reads."""

import html
import re

from games.ratings.models import Progress, Rating
from games.ratings.services import listing
from games.ratings.services.progress import locked
from mafia_site import outbox
from mafia_site.accounts.models import User
from tests.afterwards.endings import end
from tests.table import Member, start_game, words

TOWN, MAFIA = ["town", "vanilla"], ["mafia", "vanilla"]
FIVE = {"Ada": TOWN, "Bram": MAFIA, "Cleo": TOWN, "Dov": TOWN, "Eve": TOWN}


def begin(clock, cast=FIVE, **settings):
    return start_game(clock, cast, "classic", **{"options": ["records"], **settings})


def play(clock, *winners, **settings):
    """A game ends an hour from now, and is rated."""
    clock.run(hours=1)
    table = end(begin(clock, **settings), *winners)
    outbox.run_due()
    return table


def sees(member, path, **query):
    return words(member.client.get(path, query))


def profile(name):
    return User.objects.named(name).get().get_absolute_url()


def rows(page):
    """Each row's rank, name and rating."""
    cells = r'"number">(\d+)</td>\s*<th.*?<bdi>(.*?)</bdi>.*?<strong>(\d+)'
    return [(int(r), name, int(points)) for r, name, points in re.findall(cells, page.text, re.S)]


def board(path="/leaderboard/"):
    return rows(Member().client.get(path))


def points(path="/leaderboard/"):
    return {name: each for _, name, each in board(path)}


def link(page, relation):
    found = re.search(rf'rel="{relation}" href="([^"]+)"', page.text)
    return found and page.request["PATH_INFO"] + html.unescape(found[1])


def exact():
    shown = Rating.objects.filter(edition=Progress.objects.get().shown)
    return sorted(shown.values_list("season", "user", "mu", "sigma", "played", "won", "position"))


def crowd(ratings):
    """Members with these ratings, who have played no real game."""
    users = User.objects.bulk_create(
        User(username=f"Player {n:03}", name_key=f"player {n:03}") for n in range(len(ratings))
    )
    with locked() as progress:
        made = [
            Rating(edition=progress.edition, season=0, user=user, mu=mu, sigma=90, played=3)
            for user, mu in zip(users, ratings, strict=True)
        ]
        listing.store(progress.edition, made)
