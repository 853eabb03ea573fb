from importlib import import_module

from django.apps import AppConfig


class SafetyConfig(AppConfig):
    name = "games.safety"

    def ready(self) -> None:
        import_module("games.safety.receivers")
