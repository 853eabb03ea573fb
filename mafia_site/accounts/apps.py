from importlib import import_module

from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in, user_logged_out


class AccountsConfig(AppConfig):
    name = "mafia_site.accounts"
    label = "accounts"
    default_auto_field = "django.db.models.BigAutoField"

    def ready(self) -> None:
        from mafia_site.accounts import sign_ins

        import_module("mafia_site.accounts.bans.tasks")
        user_logged_in.connect(sign_ins.begin)
        user_logged_out.connect(sign_ins.end)
