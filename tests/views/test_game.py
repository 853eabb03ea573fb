from games import setups
from tests.table import STARCRAFT, start_game


def test_a_closed_setup_shows_its_players_no_role_but_their_own_until_the_end(clock):
    source = setups.builtin_source("mage-guild").replace(
        "[table]", '[table]\ncast_shows = "nothing"'
    )
    cast = {"Ada": "liar", "Bram": "machine", "Kit": "thinker", "Orla": "angel"}
    table = start_game(clock, cast, "mage-guild", source=source)
    roles = [role.name for role in table.game.setup.roles.values()]

    def named(member):
        seen = member.sees("rules/") + member.sees()
        return [role for role in roles if role in seen]

    assert named(table.bram) == ["Machine"]
    assert named(table.mod) == roles
    table.mod.rules("end", winners=["town"])
    assert named(table.bram) == roles


def test_the_end_tells_each_player_how_they_did_and_lists_nobody_as_known(night_one):
    night_one.mod.rules("end", winners=["zerg"])

    assert "You won" in night_one.cere.sees()
    assert "You lost" in night_one.medic.sees()
    assert "You know" not in night_one.medic.sees()


def test_a_result_names_its_actor_only_when_someone_else_reads_it_too(clock):
    table = start_game(clock, {**STARCRAFT, "Inf": ["technician", "infested"]})
    table.cere.orders("examine-tapes", actor=table.inf)
    table.tech.orders("examine-tapes")
    table.close()

    assert "Examine tapes, by Inf: nobody" in table.cere.sees()
    assert "Examine tapes: nobody" in table.tech.sees()
