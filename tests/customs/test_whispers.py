import pytest

from tests.table import MAGE_GUILD, STARCRAFT, start_game, words


@pytest.fixture
def table(clock):
    table = start_game(clock, STARCRAFT, allows_whispers=True)
    table.close()
    return table


def whisper(sender, to, text="Meet me at the gate", **data):
    return words(sender.submits("whisper/", to=to.key, text=text, **data))


def test_the_table_sees_a_whisper_happen_but_cannot_read_it(table):
    whisper(table.marine, table.medic)
    path = table.medic.channel("Whispers: Marine")

    assert "Meet me at the gate" in table.medic.sees(path)
    assert "Meet me at the gate" in table.mod.sees(path)
    assert "Marine whispers to Medic." in table.tech.sees()
    assert table.tech.get(path).status_code == 404


def test_each_reply_is_announced_too(table):
    whisper(table.marine, table.medic)
    table.medic.posts("I will", "Whispers")

    assert "Medic whispers to Marine." in table.tech.sees()


def test_a_form_sent_twice_whispers_once(table):
    for _ in range(2):
        whisper(table.marine, table.medic, form_token="once")

    assert table.tech.sees().count("Marine whispers to Medic.") == 1


def test_a_whisper_cannot_be_edited_into_another(table):
    whisper(table.marine, table.medic)
    path = table.marine.channel("Whispers")
    table.marine.submits(f"{path}posts/1/edit/", text="Something new")

    assert "Something new" not in table.medic.sees(path)


def test_whispers_are_off_by_default_and_the_text_is_kept(day_one):
    page = whisper(day_one.marine, day_one.medic)

    assert "does not allow whispers" in page
    assert "Meet me at the gate" in page
    assert "Whisper…" not in day_one.marine.sees()


def test_nobody_whispers_by_night_or_to_the_dead(table):
    whisper(table.marine, table.medic)
    whisper(table.marine, table.tech)
    table.mod.rules("kill", table.tech)
    assert "Tech is dead" in table.marine.posts("Hello?", "Whispers: Tech")
    assert "not write" in table.tech.posts("Avenge me", "Whispers")

    table.close()
    assert "only by day" in table.marine.posts("Still up?", "Whispers: Medic")


def test_a_refused_first_whisper_opens_no_channel(table):
    table.mod.submits("dashboard/clock/pause/", reason="A slip")

    assert "while the thread is locked" in whisper(table.marine, table.medic)
    assert table.game.side_channels == []


def test_a_seat_has_twenty_whispers_a_day(table, clock):
    for n in range(20):
        whisper(table.marine, table.medic, f"Word {n}")

    assert "The limit is 20 whispers" in whisper(table.marine, table.tech)


def test_the_dead_leave_their_whispers_where_there_is_a_graveyard(clock):
    table = start_game(clock, MAGE_GUILD, "mage-guild", allows_whispers=True)
    table.close()
    whisper(table.normal, table.stone)
    path = table.normal.channel("Whispers")
    table.mod.rules("kill", table.normal)

    assert table.normal.get(path).status_code == 404


def test_whispers_open_to_all_at_the_end(table):
    whisper(table.marine, table.medic)
    path = table.marine.channel("Whispers")
    table.mod.rules("abandon")

    for reader in (table.member(), table.tech, table.medic):
        assert "Meet me at the gate" in reader.sees(path)


def test_many_whispers_are_folded_away_with_their_unread_posts(table):
    for other in (table.medic, table.tech, table.ghost):
        whisper(table.marine, other)

    assert "Whispers (3) 3 unread" in table.mod.sees()
    assert "Whispers (" not in table.medic.sees()
