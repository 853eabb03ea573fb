from django.urls import URLPattern

channel: list[URLPattern] = []

game: list[URLPattern] = []
