"""Rate finished games in order of ending, a few at a time.

A game's end and a rebuild take the same steps, which is why they give the same figures. A step is
worked out under no lock, and stored only if nothing has changed meanwhile.
"""

from collections.abc import Sequence

from games.ratings import formula
from games.ratings.formula import Skill
from games.ratings.models import ALL_TIME, Edge, Progress, Rating, Season, Tally
from games.ratings.selectors import results
from games.ratings.selectors.results import Result
from games.ratings.services import listing
from games.ratings.services.progress import locked, start_over
from mafia_site.embedded.write_queue import in_turn

# Both keep SQLite's write lock to some milliseconds.
GAMES_A_STEP = 5
DELETED_A_STEP = 500


def step() -> bool:
    """Do a little of what is due, and say whether there may be more."""
    seen = Progress.objects.first() or Progress()
    has_missed = results.has_missed_one(seen)
    games = [] if has_missed else results.after(seen, GAMES_A_STEP)
    if not (has_missed or games or seen.shown != seen.edition):
        return _delete_some_before(seen.shown)
    ratings, edges = _work_out(seen.edition, games)
    with locked() as progress:
        if progress.version != seen.version:
            return True
        progress.version += 1
        if has_missed:
            start_over(progress)
        elif games:
            listing.store(progress.edition, ratings)
            Edge.objects.bulk_create(
                edges,
                update_conflicts=True,
                unique_fields=["edition", "setup_key", "team"],
                update_fields=["mu", "sigma"],
            )
            progress.last_ended_at, progress.last_game = games[-1].ended_at, games[-1].game
            progress.games += len(games)
        else:
            progress.shown = progress.edition
    return True


def _work_out(edition: int, games: Sequence[Result]) -> tuple[list[Rating], list[Edge]]:
    """The rows that these games change."""
    seasons = list(Season.objects.all())
    season_of = {
        game.game: next((s.number for s in seasons if s.started_at < game.ended_at), ALL_TIME)
        for game in games
    }
    members = {each for game in games for place in game.places for each in place.members if each}
    stored = Rating.objects.filter(
        edition=edition, season__in={ALL_TIME, *season_of.values()}, user__in=members
    )
    ratings = {(each.season, each.user_id): each for each in stored}
    known = Edge.objects.filter(edition=edition, setup_key__in={game.setup_key for game in games})
    edges = {(each.setup_key, each.team): Skill(each.mu, each.sigma) for each in known}
    changed, changed_edges = {}, {}

    for game in games:
        teams = {team: edge for (setup, team), edge in edges.items() if setup == game.setup_key}
        winners = {each for place in game.places if place.result == "won" for each in place.members}
        for season in {ALL_TIME, season_of[game.game]}:
            skills = {
                r.user_id: Skill(r.mu, r.sigma) for r in ratings.values() if r.season == season
            }
            rated = formula.rate(game.places, skills, teams)
            for member, skill in rated.members.items():
                key = season, member
                rating = ratings.get(key) or Rating(edition=edition, season=season, user_id=member)
                rating.mu, rating.sigma = skill
                rating.played += 1
                rating.won += member in winners
                ratings[key] = changed[key] = rating
            if season == ALL_TIME:  # A new season does not change what a setup favours.
                for team, edge in rated.edges.items():
                    edges[game.setup_key, team] = changed_edges[game.setup_key, team] = edge

    return list(changed.values()), [
        Edge(edition=edition, setup_key=setup, team=team, mu=edge.mu, sigma=edge.sigma)
        for (setup, team), edge in changed_edges.items()
    ]


def _delete_some_before(edition: int) -> bool:
    for model in (Rating, Tally, Edge):
        old = model.objects.filter(edition__lt=edition).values_list("pk", flat=True)
        if some := list(old[:DELETED_A_STEP]):
            with in_turn():
                model.objects.filter(pk__in=some).delete()
            return True
    return False
