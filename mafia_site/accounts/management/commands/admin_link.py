from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import connection

from mafia_site.accounts import links, passwords
from mafia_site.accounts.models import User

DEFAULT_ADDRESS = "http://127.0.0.1:8000"


class Command(BaseCommand):
    help = "Print a one-use link for a locked-out administrator, or one that makes the first."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("nickname", nargs="*", help="needed if there are several")

    def handle(self, *args: Any, nickname: list[str], **options: Any) -> None:
        if User._meta.db_table not in connection.introspection.table_names():
            raise CommandError(
                f"There is no site in {settings.DATA_DIR} yet. "
                "Run `mafia-site serve` first, or set MAFIA_DATA_DIR."
            )
        path = links.first_admin_path() or passwords.recovery_path(
            _administrator(" ".join(nickname)), issued_by=None
        )
        self.stdout.write(f"{settings.SITE_URL or DEFAULT_ADDRESS}{path}")
        if not settings.SITE_URL:
            self.stderr.write("If the site runs at another address, use that one.", str)


def _administrator(name: str) -> User:
    everyone = User.objects.administrators().order_by("name_key")
    found = list(everyone & User.objects.named(name) if name else everyone)
    if len(found) == 1:
        return found[0]
    problem = f"{name} is not an administrator." if name else "There are several administrators."
    raise CommandError(f"{problem} Name one of: {', '.join(user.username for user in everyone)}")
