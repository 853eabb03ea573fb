from django.urls import URLPattern, path

from games.views import studying, votes

channel: list[URLPattern] = [
    path("jump/", studying.jump, name="jump"),
    path("iso/", studying.isolate, name="iso"),
    path("posts/<int:post>/bookmark/", studying.bookmark, name="bookmark"),
]

game: list[URLPattern] = [
    path("search/", studying.find, name="search"),
    path("mentions/", studying.mentions, name="mentions"),
    path("bookmarks/", studying.bookmarks, name="bookmarks"),
    path("notes/", studying.my_notes, name="notes"),
    path("notes/<int:seat>/", studying.note, name="note"),
    path("votes/", votes.count, name="past_count"),
    path("votes/history/", votes.history, name="vote_history"),
    path("activity/", votes.activity_table, name="activity"),
]
