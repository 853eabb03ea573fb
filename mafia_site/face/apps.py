from django.apps import AppConfig


class FaceConfig(AppConfig):
    name = "mafia_site.face"
    label = "face"
    default_auto_field = "django.db.models.BigAutoField"

    def ready(self) -> None:
        from mafia_site.accounts.signals import member_exporting
        from mafia_site.face import accepting

        member_exporting.connect(accepting.export)
