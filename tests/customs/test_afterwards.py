import pytest

from tests.secrecy.customs import customs
from tests.secrecy.worlds import World

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("who", ["bystander", "second", "informed"])
def test_every_channel_and_record_of_a_game_with_every_custom_opens_at_the_end(clock, who):
    world = World(clock).until(customs, "twilight")
    world.table.mod.rules("end", winners="town")
    reader = world.people[who]
    channels = [f"c/{each.handle}/" for each in reader.viewer.channels if each.is_side]
    assert len(channels) == 5

    for path in ("", "story/", "log/", "dice/", "search/", "export/json/", *channels):
        assert reader.get(path).status_code == 200, path
