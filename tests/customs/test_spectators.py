import pytest

from games.services.hosting import signups
from tests.table import MAGE_GUILD, STARCRAFT, start_game, words

CHANNEL = "c/spectators/"
CLASSIC = {
    "Ada": ["mafia", "vanilla"],
    "Bo": ["mafia", "vanilla"],
    **{name: ["town", "vanilla"] for name in ("Di", "Ed", "Flo", "Gus", "Hal", "Io")},
}


def replace(table, seat, name):
    return words(
        table.mod.submits(f"dashboard/seats/{seat.key}/replace/", newcomer=name, reason="Away")
    )


def inform(table, name, action="add"):
    member = table.member(name)
    table.mod.submits(f"dashboard/informed/{action}/", member=name)
    return member


@pytest.fixture
def haunted(clock):
    """The dead may join the spectators, and Di is dead."""
    table = start_game(clock, CLASSIC, "classic", spectators="dead")
    table.mod.rules("kill", table.di)
    return table


def test_members_who_are_not_playing_talk_where_the_living_cannot_see(day_one):
    one, other = day_one.member("Una"), day_one.member("Val")
    one.posts("Cere looks shifty", "Spectators")

    assert "Una" in other.sees(CHANNEL)
    assert "Cere looks shifty" in day_one.mod.sees(CHANNEL)
    assert "Spectators" not in day_one.marine.sees()
    assert day_one.marine.get(CHANNEL).status_code == 404
    assert day_one.member().get(CHANNEL).status_code == 404


def test_spectators_react_in_their_channel_and_not_in_the_thread(day_one):
    una = day_one.member("Una")
    una.posts("Cere looks shifty", "Spectators")
    una.submits(f"{CHANNEL}posts/1/react/", emoji="👍")

    assert "👍 1" in day_one.member("Val").sees(CHANNEL)
    assert "You are watching" in words(una.submits("posts/1/react/", emoji="👍"))


def test_talk_among_spectators_moves_nothing_that_a_player_polls(day_one):
    before = day_one.game.pulses
    day_one.member("Una").posts("Cere looks shifty", "Spectators")

    moved = {key for key, value in day_one.game.pulses.items() if before.get(key) != value}
    assert moved == {"watch", "mods"}


def test_it_opens_to_all_at_the_end(day_one):
    day_one.member("Una").posts("Cere looks shifty", "Spectators")
    day_one.mod.rules("abandon")

    assert "Cere looks shifty" in day_one.marine.sees(CHANNEL)
    assert "Cere looks shifty" in day_one.member().sees(CHANNEL)


def test_a_spectator_can_still_take_a_seat_if_the_dead_cannot_post(day_one):
    una = day_one.member("Una")
    una.posts("Cere looks shifty", "Spectators")
    replace(day_one, day_one.marine, "Una")

    assert una.viewer.seat.name == "Marine"
    assert una.get(CHANNEL).status_code == 404


def test_so_a_former_player_may_not_post_there(day_one):
    day_one.member("Una")
    replace(day_one, day_one.cere, "Una")

    assert "You know secrets" in day_one.cere.posts("I was the Cerebrate", "Spectators")


def test_the_dead_stay_out_unless_the_host_allows(day_one):
    day_one.mod.rules("kill", day_one.marine)

    assert day_one.marine.get(CHANNEL).status_code == 404
    assert day_one.marine.submits("spectate/").status_code == 404


def test_in_mage_guild_outsiders_are_silent_unless_the_host_turns_it_on(guild):
    una = guild.member("Una")
    assert una.get(CHANNEL).status_code == 404

    guild.mod.submits("dashboard/people/", spectators="outsiders")
    assert una.get(CHANNEL).status_code == 200


def test_the_dead_enter_and_talk_with_spectators(haunted):
    assert "cannot be brought back" in haunted.di.sees(CHANNEL)
    haunted.di.submits("spectate/")
    haunted.di.posts("I was only a villager", "Spectators")
    una = haunted.member("Una")
    una.submits("spectate/")

    assert "I was only a villager" in una.sees(CHANNEL)
    assert haunted.ed.submits("spectate/").status_code == 404
    assert "cannot come back" in words(haunted.mod.rules("revive", haunted.di))


def test_a_member_is_warned_first_and_can_then_never_take_a_seat(haunted):
    haunted.di.submits("spectate/")
    haunted.di.posts("It was Ada", "Spectators")
    una = haunted.member("Una")
    signups.join(una.viewer)
    warning = una.sees(CHANNEL)
    assert "can never take a seat" in warning
    assert "It was Ada" not in warning + una.sees("search/", q="Ada")

    una.submits("spectate/")

    assert not haunted.game.signups.exists()
    assert "some of this game's secrets" in replace(haunted, haunted.ed, "Una")


def test_what_the_dead_wrote_stays_behind_the_warning_when_they_are_shut_out(haunted):
    haunted.di.submits("spectate/")
    haunted.mod.submits("dashboard/people/", spectators="outsiders")

    assert "can never take a seat" in haunted.member("Una").sees(CHANNEL)
    assert haunted.di.get(CHANNEL).status_code == 404


@pytest.mark.parametrize("change", [{"Io": ["town", "medium"]}, {"Di": ["town", "treestump"]}])
def test_the_dead_stay_out_if_they_could_reach_the_living(clock, change):
    table = start_game(clock, CLASSIC | change, "classic", spectators="dead")
    table.mod.rules("kill", table.di)

    assert table.di.get("spectate/").status_code == 404


def test_where_the_dead_can_return_only_the_buried_may_enter(clock):
    table = start_game(clock, MAGE_GUILD, "mage-guild", spectators="dead")
    table.mod.rules("kill", table.normal)
    assert table.normal.get("spectate/").status_code == 404

    table.normal.submits("graveyard/")
    assert table.normal.get("spectate/").status_code == 200


def test_an_informed_spectator_sees_roles_channels_and_results(night_one):
    team = night_one.cere.viewer.channels[1]
    night_one.cere.posts("Take the Medic", team.name)
    night_one.hyb.orders("attack", night_one.marine)
    night_one.close()
    una = inform(night_one, "Una")

    assert "Cerebrate" in una.sees()
    assert "Take the Medic" in una.sees(f"c/{team.handle}/")
    assert "Hyb" in una.sees("story/")
    assert una.get("dashboard/").status_code == 404
    assert una.get(night_one.cere.channel("Moderators")).status_code == 404


def test_an_informed_spectator_talks_only_with_others_like_them(day_one):
    una, val = inform(day_one, "Una"), inform(day_one, "Val")
    for channel in una.viewer.channels:
        una.sends(f"c/{channel.handle}/send/" if channel.handle else "send/", text="It is Cere")

    assert [post.channel for post in day_one.game.posts.filter(author=una.user)] == ["@informed"]
    assert "It is Cere" in val.sees("c/informed/")
    assert day_one.member("Wyn").get("c/informed/").status_code == 404


def test_an_informed_spectator_can_never_take_a_seat_even_once_removed(day_one):
    inform(day_one, "Una")
    una = inform(day_one, "Una", "remove")

    assert una.get("story/").status_code == 404
    assert "some of this game's secrets" in replace(day_one, day_one.marine, "Una")


def test_the_log_does_not_tell_an_informed_spectator_who_took_an_alias(clock):
    table = start_game(clock, STARCRAFT, anonymous=True)
    una = inform(table, "Una")
    table.member("Valerian")
    replace(table, table.marine, "Valerian")

    assert "Valerian" in table.mod.sees("log/")
    assert "Valerian" not in una.sees("log/")


def test_a_player_cannot_be_informed_even_when_dead(day_one):
    day_one.mod.rules("kill", day_one.marine)

    assert "holds a seat" in words(day_one.mod.submits("dashboard/informed/add/", member="marine"))


def test_an_informed_spectator_needs_no_invitation(clock):
    table = start_game(clock, STARCRAFT, visibility="invitation")

    assert inform(table, "Una").get().status_code == 200
