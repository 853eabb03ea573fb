import pytest

from tests.table import words


def set_room(table, path, *seats, **data):
    data = {"name": "The cellar", "hours": "always", "seats": [s.key for s in seats], **data}
    return words(table.mod.submits(f"dashboard/channels/{path}/", **data))


@pytest.fixture
def table(day_one):
    set_room(day_one, "new", day_one.marine, day_one.cere)
    day_one.marine.posts("Just us two", "The cellar")
    return day_one


def test_a_channel_opened_in_mid_game_is_read_by_its_seats_alone(table):
    path = table.cere.channel("The cellar")

    assert "Just us two" in table.cere.sees(path)
    assert "The cellar" not in table.medic.sees()
    assert table.medic.get(path).status_code == 404
    assert "The cellar Cere, Marine" in table.mod.sees("dashboard/channels/")


def test_whoever_is_added_reads_its_history_and_whoever_is_removed_loses_it(table):
    path = table.cere.channel("The cellar")
    set_room(table, 1, table.marine, table.medic)

    page = table.medic.sees(path)
    assert "Just us two" in page
    assert "Added: Medic. Removed: Cere." in page
    assert table.cere.get(path).status_code == 404


def test_a_post_sent_to_a_lost_channel_is_given_back(table):
    path = table.cere.channel("The cellar")
    set_room(table, 1, table.marine)
    page = words(table.cere.submits(f"{path}send/", text="A long thought"))

    assert "Here is what you typed. A long thought" in page


def test_it_takes_posts_only_in_its_hours(table):
    set_room(table, 1, table.marine, table.cere, hours="night")
    assert "closed by day" in table.cere.posts("Now?", "The cellar")

    table.close()
    table.cere.posts("Now", "The cellar")
    assert "Now" in table.marine.sees(table.marine.channel("The cellar"))


def test_a_closed_channel_can_be_read_and_opened_again(table):
    set_room(table, 1, table.marine, table.cere, is_closed="on")
    assert "has been closed" in table.cere.posts("Hello?", "The cellar")
    assert "Just us two" in table.cere.sees(table.cere.channel("The cellar"))

    set_room(table, 1, table.marine, table.cere)
    assert "closed" not in table.cere.posts("Hello!", "The cellar")


def test_the_dead_only_read(table):
    table.mod.rules("kill", table.marine)

    assert "not write" in table.marine.posts("It was Cere", "The cellar")


def test_a_channel_needs_a_seat_and_a_name_of_its_own(table):
    assert "Tick at least one seat" in set_room(table, "new", name="Attic")
    for name in (" the CELLAR ", "Game thread", "Spectators", "Moderators"):
        assert "already has a channel" in set_room(table, "new", table.tech, name=name)


def test_its_name_stays_text(table):
    set_room(table, "new", table.tech, name="<b>Den</b>")

    assert "&lt;b&gt;Den" in table.tech.get().text


def test_it_is_in_the_export(table):
    table.mod.rules("abandon")

    assert b"Just us two" in b"".join(table.member().get("export/json/").streaming_content)
