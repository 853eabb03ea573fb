from typing import Any

from django.core.management.base import BaseCommand

from games.ratings.services import progress, rating


class Command(BaseCommand):
    help = "Work every rating out again from the finished games. The site may be running."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        progress.rebuild()
        while rating.step():
            pass
        self.stdout.write("The ratings are rebuilt.")
