from django.urls import path

from games.views.afterwards import awards, finished_games

game = [
    path("story/", finished_games.story, name="story"),
    path("awards/", awards.vote, name="awards"),
    path("dice/", finished_games.dice, name="dice"),
    path("minds/", finished_games.minds, name="minds"),
    path("series/", finished_games.standings, name="series"),
    path("export/", finished_games.downloads, name="export"),
    path("export/json/", finished_games.export_json, name="export_json"),
    path("export/html/", finished_games.export_html, name="export_html"),
]

site = [path("archive/", finished_games.search, name="archive")]
