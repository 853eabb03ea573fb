"""The web application. Importing it starts the process's heartbeat."""

import os

import django
from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "mafia_site.settings")
django.setup()

from games.live import quiet_polls  # noqa: E402
from games.services import heartbeat  # noqa: E402
from mafia_site import pacemaker  # noqa: E402

application = quiet_polls(get_wsgi_application())
pacemaker.start(heartbeat.beat, heartbeat.next_deadline)
