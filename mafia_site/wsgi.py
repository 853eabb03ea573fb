"""The web application. Importing it starts the process's heartbeat."""

import os

import django
from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "mafia_site.settings")
django.setup()

from games.services import heartbeat  # noqa: E402
from games.views.short_cut import short_cut  # noqa: E402
from mafia_site import pacemaker  # noqa: E402

application = short_cut(get_wsgi_application())
pacemaker.start(heartbeat.beat, heartbeat.next_deadline)
