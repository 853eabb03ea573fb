from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_out


class NotificationsConfig(AppConfig):
    name = "mafia_site.notifications"

    def ready(self) -> None:
        from mafia_site.notifications import devices

        user_logged_out.connect(devices.forget_on_sign_out)
