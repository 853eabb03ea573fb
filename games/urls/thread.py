from django.urls import path

from games.views.play import learning
from games.views.thread import pictures, reacting, writing

channel = [
    path("send/", writing.send, name="send"),
    path("upload/", pictures.upload, name="upload_picture"),
    path("posts/<int:post>/quote/", writing.quote, name="quote_post"),
    path("posts/<int:post>/edit/", writing.edit, name="edit_post"),
    path("posts/<int:post>/react/", reacting.react, name="react"),
    path("posts/<int:post>/reactions/", reacting.who_reacted, name="who_reacted"),
]

site = [
    path("games/<slug:slug>/pictures/<slug:name>.webp", pictures.picture, name="picture"),
    path("games/<slug:slug>/hints/", learning.dismiss_hint, name="dismiss_hint"),
    path("how-to-play/", learning.how_to_play, name="how_to_play"),
]
