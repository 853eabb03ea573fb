"""A person and the bots, on the site."""

from datetime import timedelta

import pytest

from games.models import Game, Post
from mafia_site import outbox
from tests.bots.tables import COP_9ER, GOON, PLAIN, against_bots, answers, said
from tests.snapshots import snapshotted
from tests.table import MAGE_GUILD

pytestmark = pytest.mark.slow


def standing(table):
    game = table.game
    return {game.names[b.voter]: game.names.get(b.option) for b in game.state.ballots.values()}


@pytest.fixture
@snapshotted
def table(clock):
    table = against_bots(clock, COP_9ER, ["Ada"], level="easy")
    outbox.run_due()
    return table


def test_bots_open_with_a_few_posts_and_then_wait(table, clock):
    opening = said(table)
    clock.run(minutes=30)

    assert 1 <= len(opening) <= 4
    assert said(table) == opening


def test_no_majority_forms_until_the_person_is_ready(table):
    for _ in range(4):
        table.ada.posts("Bram is scum. **vote Bram**")

    assert [*standing(table).values()].count("Bram") >= 3
    assert max(len(wagon.voters) for wagon in table.ada.viewer.perspective.count.wagons) < 5
    assert table.serial == 1


def test_a_guilty_result_is_acted_on(table):
    replies = answers(table, table.ada, "I am the cop. Bram is guilty.")
    assert "Bram" in dict(replies)

    table.ada.is_ready()

    assert table.dead == {"Bram"}


def test_a_bot_answers_when_it_is_named_or_voted_for(table):
    assert [*dict(answers(table, table.ada, "Gus, who do you suspect?"))] == ["Gus"]
    assert "Hana" in dict(answers(table, table.ada, "**vote Hana**"))


def test_a_bot_that_does_not_understand_says_what_it_can_be_asked(table):
    [(_name, text)] = answers(table, table.ada, "The owls are not what they seem")

    assert "“Why?”" in text


def test_an_easy_table_does_not_vote_out_a_newcomer_who_only_presses_ready(table):
    table.ada.is_ready()

    assert table.serial == 2
    assert "Ada" not in table.dead


@pytest.fixture
@snapshotted
def goon(clock):
    """Night 1, with the person and Cleo as the mafia."""
    table = against_bots(clock, COP_9ER, ["Bram"], level="easy", secret="1")
    outbox.run_due()
    table.bram.posts("vote Ivo", "mafia")
    table.cleos_vote = standing(table).get("Cleo")
    table.bram.votes(table.ivo)
    table.bram.is_ready()
    return table


def test_a_partner_proposes_a_kill_and_does_as_it_is_told(goon):
    assert goon.cleos_vote == "Ivo"
    assert "tell me “kill”" in said(goon, goon.bram.viewer.channels[1].key)[-1][1]
    victim = min({"Dov", "Edda"} - goon.dead)

    [(name, text)] = answers(goon, goon.bram, f"kill {victim}", "mafia")
    goon.bram.is_ready()

    assert name == "Cleo"
    assert victim in text
    assert victim in goon.dead


def test_a_partner_drops_a_victim_whom_it_is_told_to_spare(goon):
    victim, dead = min({"Dov", "Edda"} - goon.dead), goon.dead
    goon.bram.posts(f"kill {victim}", "mafia")

    [(_name, text)] = answers(goon, goon.bram, f"dont kill {victim}", "mafia")
    goon.bram.is_ready()

    assert text == f"I will leave {victim} alone for now."
    assert len(goon.dead - dead - {victim}) == 1


@pytest.mark.parametrize(
    ("request_", "refusal"),
    [("kill bram", "Bram is one of us."), ("claim doctor", "This cast has no Doctor")],
)
def test_a_partner_refuses_what_would_sink_the_team(goon, request_, refusal):
    [(_name, text)] = answers(goon, goon.bram, request_, "mafia")
    goon.bram.is_ready()

    assert refusal in text
    assert "Bram" not in goon.dead
    assert not any("Claim:" in text for name, text in said(goon) if name == "Cleo")


def test_a_promise_to_claim_that_is_made_by_night_is_kept_by_day(goon):
    [(_name, promise)] = answers(goon, goon.bram, "claim cop", "mafia")
    goon.bram.is_ready()

    assert "I will claim Cop" in promise
    assert any("Claim:** Cop" in text for name, text in said(goon) if name == "Cleo")


def test_a_request_to_claim_can_be_taken_back(goon):
    goon.bram.posts("claim cop", "mafia")

    [(_name, text)] = answers(goon, goon.bram, "actually, don't claim", "mafia")
    goon.bram.is_ready()

    assert text == "Then I will claim only if I see the need."
    assert not any("Claim:" in text for name, text in said(goon) if name == "Cleo")


def test_a_cop_trusts_whom_it_has_cleared(clock):
    table = against_bots(clock, COP_9ER, ["Dov"], level="easy")
    outbox.run_due()
    post = Post.objects.filter(by_bot=True).first()
    claim = {"role": "Cop", "findings": [[0, table.players["Gus"].key, "is", "innocent"]]}
    Post.objects.filter(pk=post.pk).update(seat=table.game.seats.get(name="Ada"), speech=claim)

    posted = answers(table, table.dov, "Ada, who do you trust?")

    assert "Gus" in dict(posted)["Ada"]


def test_a_partner_tells_the_lie_that_it_is_given(goon):
    goon.bram.is_ready()
    framed = min({"Dov", "Edda", "Finn"} - goon.dead)

    posted = answers(goon, goon.bram, f"claim cop, say {framed} is guilty", "mafia")

    assert any(f"Night 1, {framed}: not town" in text for _name, text in posted)


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("Gus, who do you trust?", "anyone"),
        ("Gus, what should I do?", "Vote for whoever"),
        ("Gus, what does the clue mean?", "no clue"),
        ("everyone claim please", "claim"),
    ],
)
def test_a_newcomer_s_questions_are_answered(table, question, answer):
    [(_name, text)] = answers(table, table.ada, question)

    assert answer in text
    assert "“Why?”" not in text


def test_a_partner_that_is_told_to_hold_kills_nobody(goon):
    dead = goon.dead
    goon.bram.posts("hold", "mafia")
    goon.bram.is_ready()

    assert (goon.serial, goon.dead) == (3, dead)


def test_two_bots_agree_on_a_kill_in_their_channel(table):
    table.ada.votes(table.ivo)
    table.ada.is_ready()
    dead = table.dead
    plans = Post.objects.filter(by_bot=True).exclude(channel="thread").values_list("source")
    table.ada.is_ready()

    [victim] = table.dead - dead
    assert [victim in text for (text,) in plans] == [True, True]


def test_games_that_differ_only_in_a_secret_get_the_same_from_whoever_cannot_know_it(clock):
    def day_one(cast):
        table = against_bots(clock, {**cast, "Dov": PLAIN, "Edda": ["town", "doctor"]}, [*cast])
        outbox.run_due()
        for name, text in [("Ada", "I am the cop. Bram is guilty."), ("Bram", "Dov, why?")]:
            table.players[name].posts(text)
        for name in cast:
            table.players[name].is_ready()
        orders = [order for order, _ in table.game.state.orders]
        return said(table), table.game.names, orders

    cop = ["town", "cop"]
    one = day_one({"Ada": cop, "Bram": GOON, "Cleo": PLAIN, "Finn": PLAIN, "Gus": PLAIN})
    other = day_one({"Ada": GOON, "Bram": PLAIN, "Cleo": cop, "Finn": PLAIN, "Gus": PLAIN})

    assert one == other
    assert len(one[0]) > 2


def test_a_clue_is_matched_against_the_profiles(clock):
    table = against_bots(clock, MAGE_GUILD, ["Normal"], "mage-guild", level="easy")
    outbox.run_due()
    table.normal.is_ready()

    assert any("clue" in text for _name, text in said(table))
    assert "killer's profile" in answers(table, table.normal, "what does the clue mean?")[0][1]
    assert "forbids claims" in answers(table, table.normal, "Stone, what is your role?")[0][1]


def timed_day(clock, cast, **settings):
    """The share of the day at which each bot first posted, and the table."""
    table = against_bots(clock, cast, ["Ada"], pace=Game.Pace.FULL, **settings)
    opened = table.phase.opened_at
    while table.serial == 1:
        clock.run(hours=1)
    posts = Post.objects.filter(game=table.game, by_bot=True, channel="thread", phase__serial=1)
    return [(post.seat.name, (post.at - opened) / timedelta(hours=48)) for post in posts], table


def test_in_a_timed_game_posts_are_spread_over_the_day(clock):
    times = [at for _name, at in timed_day(clock, COP_9ER)[0]]

    assert min(times) < 0.3 < 0.6 < max(times)
    assert len({*times}) > 5


def test_bots_keep_to_a_limit_on_posts_and_still_vote(clock):
    _times, table = timed_day(clock, COP_9ER, post_limit=1)
    worded = [name for name, text in said(table) if not text.startswith("**vote")]

    assert len(worded) == len({*worded})
    assert len({name for name, _text in said(table)}) == 8


def test_afterwards_a_result_that_cleared_someone_is_recalled(table):
    table.ada.is_ready()
    cleared = table.players[min({"Dov", "Edda"} - table.dead)]
    table.ada.orders("investigate", cleared)
    table.ada.is_ready()
    table.ada.submits("quit/")

    assert f"Your own result. Night 1, {table.game.names[cleared.key]}: " in table.ada.sees(
        "minds/"
    )


def test_afterwards_the_beliefs_and_what_could_be_deduced_are_shown(table):
    table.ada.votes(table.ivo)
    table.ada.is_ready()
    table.ada.orders("investigate", table.bram)
    table.ada.is_ready()
    assert table.ada.get("minds/").status_code == 404

    table.ada.submits("quit/")
    day_two = table.ada.sees("minds/").partition("Day 2")[2]

    assert "What you could have deduced" in day_two
    assert "Was guilty Your own result. Night 1, Bram: " in day_two
    assert "Cleo Vanilla (Mafia) · pretending" in day_two
