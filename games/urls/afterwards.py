from django.urls import URLPattern, path

from games.views import afterwards

game = [path("story/", afterwards.story, name="story")]

site: list[URLPattern] = []
