import pytest

from tests.notices.members import SITE
from tests.webhooks.chat import Chat


@pytest.fixture
def site(settings):
    """The channel behind MAFIA_WEBHOOK_URL."""
    with Chat() as chat:
        channel = chat.channel(1)
        settings.WEBHOOK_URL, settings.SITE_URL = channel.address, SITE
        yield channel


@pytest.fixture
def discord(settings, tmp_path, monkeypatch):
    """Stands where Discord would: the only host that a member's webhook may be on."""
    with Chat(tmp_path) as chat:
        trusted = tmp_path / "trusted.pem"  # with the push service's, if there is one
        trusted.write_text("".join(each.read_text() for each in tmp_path.glob("*-service.pem")))
        monkeypatch.setenv("SSL_CERT_FILE", str(trusted))
        settings.WEBHOOK_HOSTS = [chat.host]
        yield chat


@pytest.fixture
def own(night_one, discord):
    """The game's own channel, which its moderator has added."""
    channel = discord.channel(1234567)
    night_one.mod.submits("webhook/", address=channel.address)
    assert channel.titles() == ["This channel follows The long night"]
    return channel
