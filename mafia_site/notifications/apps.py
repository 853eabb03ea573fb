from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_out


class NotificationsConfig(AppConfig):
    name = "mafia_site.notifications"

    def ready(self) -> None:
        from mafia_site.accounts.signals import member_exporting, sign_in_ended
        from mafia_site.notifications import devices, exporting

        user_logged_out.connect(devices.forget_on_sign_out)
        sign_in_ended.connect(devices.forget_with_session)
        member_exporting.connect(exporting.of_member)
