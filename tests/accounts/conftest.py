from email import message_from_bytes, policy

import pytest
from aiosmtpd.controller import Controller
from django.test import Client

from mafia_site import outbox
from mafia_site.accounts.models import User
from tests.accounts.members import PASSWORD
from tests.system.running import free_port


@pytest.fixture(autouse=True)
def _storage(db, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path


@pytest.fixture
def ada():
    return User.objects.create_user("Ada Lovelace", PASSWORD, email="ada@example.org")


@pytest.fixture
def root():
    return User.objects.create_user("Root", PASSWORD, is_staff=True)


@pytest.fixture
def as_ada(ada):
    client = Client()
    client.force_login(ada)
    return client


@pytest.fixture
def as_root(root):
    client = Client()
    client.force_login(root)
    return client


@pytest.fixture
def delivered(settings):
    """Call it to empty the outbox into a real mail server, and get all that has arrived."""
    arrived = []

    class Mailbox:
        async def handle_DATA(self, server, session, envelope):
            arrived.append(message_from_bytes(envelope.content, policy=policy.default))
            return "250 OK"

    def deliver():
        outbox.run_due()
        return arrived

    server = Controller(Mailbox(), hostname="127.0.0.1", port=free_port())
    server.start()
    settings.MAIL_ENABLED = True
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = server.hostname, server.port
    yield deliver
    server.stop()
