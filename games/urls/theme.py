from django.urls import path

from games.views.theme import editing, pictures

game = [
    path("", editing.overview, name="theme"),
    path("write/<slug:occasion>/", editing.story, name="theme_story"),
    path("characters/<slug:place>/", editing.character, name="theme_character"),
    path("seats/", editing.assign, name="assign_seats"),
    path("pictures/<slug:name>.webp", pictures.picture, name="theme_picture"),
]
