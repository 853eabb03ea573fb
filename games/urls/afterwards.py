from django.urls import path

from games.views import afterwards

game = [
    path("story/", afterwards.story, name="story"),
    path("dice/", afterwards.dice, name="dice"),
    path("series/", afterwards.standings, name="series"),
    path("export/", afterwards.downloads, name="export"),
    path("export/json/", afterwards.export_json, name="export_json"),
    path("export/html/", afterwards.export_html, name="export_html"),
]

site = [path("archive/", afterwards.search, name="archive")]
