from django.urls import path

from games.views.notices import calendar, webhook

site = [path("calendar/<slug:token>.ics", calendar.feed, name="calendar")]
game = [path("webhook/", webhook.manage, name="webhook")]
