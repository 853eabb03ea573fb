from django.urls import URLPattern, path

from games.views import writing

channel = [
    path("send/", writing.send, name="send"),
    path("posts/<int:post>/edit/", writing.edit, name="edit_post"),
]

site: list[URLPattern] = []
