"""What a game does to a rating, whatever the sides."""

import math
import random
from statistics import correlation, fmean

import pytest

from games.ratings.formula import NEWCOMER, Place, Skill, rate


def side(team, result, members):
    return [Place(team, result, (each,)) for each in members]


def bots(team, result, count):
    return [Place(team, result, ())] * count


def gains(places, skills=None):
    skills = skills or {}
    after = rate(places, skills, {}).members
    return {key: skill.mu - skills.get(key, NEWCOMER).mu for key, skill in after.items()}


def three_against_ten(mafia, town):
    return side("Mafia", mafia, range(1, 4)) + side("Town", town, range(4, 14))


WIN = 26.54


def test_a_win_is_worth_as_much_to_one_of_ten_as_to_one_of_three():
    mafia_win, town_win = (gains(three_against_ten(*r)) for r in [("won", "lost"), ("lost", "won")])

    assert mafia_win[1] == town_win[4] == pytest.approx(WIN, abs=0.01)
    assert mafia_win[4] == town_win[1] == pytest.approx(-WIN, abs=0.01)


def test_beating_stronger_players_earns_more():
    assert gains(three_against_ten("lost", "won"), {1: Skill(1800, 80)})[4] > WIN + 1


def test_a_draw_moves_favourites_down_and_equals_nowhere():
    drawn = three_against_ten("draw", "draw")
    uneven = gains(drawn, {1: Skill(1800, 80)})

    assert set(gains(drawn).values()) == {0}
    assert uneven[1] < 0 < uneven[4]


def test_a_survivor_wins_beside_the_town_and_a_third_team_adds_nothing_to_the_stakes():
    places = three_against_ten("lost", "won") + side("Survivor", "won", [14])
    found = gains(places + side("Killer", "lost", [15]))

    assert found[4] == found[14] == pytest.approx(WIN, abs=0.01)
    assert found[1] == found[15] == pytest.approx(-WIN, abs=0.01)


def test_a_cult_that_has_converted_everyone_still_wins():
    assert gains(side("Cult", "won", range(1, 6)))[1] == pytest.approx(WIN, abs=0.01)


def test_both_of_a_pair_are_rated_and_they_fill_one_seat():
    pair = [Place("Mafia", "won", (1, 2))]
    found = gains(pair + side("Town", "lost", range(3, 7)))

    assert found[1] == found[2] > 0
    assert gains(pair + side("Town", "lost", range(3, 6))) == {}


def test_beating_bots_earns_nothing_and_a_half_of_bots_earns_half():
    town = side("Town", "won", range(1, 8))
    mixed = bots("Mafia", "lost", 1) + side("Mafia", "lost", [8])

    assert rate(town + bots("Mafia", "lost", 2), {}, {}) == ({}, {})
    assert gains(town + mixed)[1] == pytest.approx(WIN / 2, abs=0.01)


def league(games, deal, winner):
    dice, skills, edges = random.Random(1), {}, {}
    for _ in range(games):
        teams = deal(dice)
        won = winner(dice, teams)
        places = [p for t, m in teams.items() for p in side(t, "won" if t == won else "lost", m)]
        rated = rate(places, skills, edges)
        skills |= rated.members
        edges |= rated.edges
    return {member: skill.mu for member, skill in skills.items()}


@pytest.mark.parametrize(
    "chances",
    [
        {"Town": 50, "Mafia": 50},
        pytest.param({"Town": 30, "Mafia": 70}, marks=pytest.mark.slow),
        pytest.param({"Town": 45, "Mafia": 45, "Killer": 10}, marks=pytest.mark.slow),
    ],
)
def test_equal_players_are_rated_alike_whichever_side_they_are_always_dealt(chances):
    """Each team has sixty players of its own, who are never dealt another."""
    sizes = {"Town": 10, "Mafia": 3, "Killer": 1}
    pools = {team: range(100 * n + 1, 100 * n + 61) for n, team in enumerate(chances)}

    ratings = league(
        400,
        lambda dice: {team: dice.sample(pool, sizes[team]) for team, pool in pools.items()},
        lambda dice, _: dice.choices([*chances], [*chances.values()])[0],
    )

    means = [fmean(ratings.get(each, NEWCOMER.mu) for each in pool) for pool in pools.values()]
    assert max(means) - min(means) < WIN * 2


@pytest.mark.slow
def test_better_players_rise():
    talent = {member: (member - 15.5) / 7 for member in range(1, 31)}

    def deal(dice):
        table = dice.sample([*talent], 13)
        return {"Mafia": table[:3], "Town": table[3:]}

    def winner(dice, teams):
        town, mafia = (fmean(talent[each] for each in teams[team]) for team in ("Town", "Mafia"))
        return "Town" if dice.random() < 1 / (1 + math.exp(2 * (mafia - town))) else "Mafia"

    ratings = league(400, deal, winner)

    assert correlation([*talent.values()], [ratings[each] for each in talent]) > 0.8
