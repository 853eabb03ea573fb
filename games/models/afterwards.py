"""What a game leaves behind it: votes for awards, and its part in a setup's win rates."""

from django.db import models

from games.models.game import FrozenSetup
from games.models.people import Seat, Tenure


class AwardVote(models.Model):
    # A tenure outlives its account, so a member who leaves the site changes no result.
    voter = models.ForeignKey(Tenure, models.CASCADE, related_name="+")
    award = models.CharField(max_length=16)
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["voter", "award"], name="one_award_vote")]

    def __str__(self) -> str:
        return self.award


class WinTally(models.Model):
    """A running total of like games that were public and on the record.

    A setup's page reads these few rows, however many games the site has played.
    """

    setup_key = models.CharField(max_length=80)
    frozen_setup = models.ForeignKey(FrozenSetup, models.CASCADE, related_name="+")
    cast_plan = models.CharField(max_length=80)
    players = models.PositiveSmallIntegerField()
    is_standard = models.BooleanField()  # no bot, no edit to the cast, and no added switch
    games = models.PositiveIntegerField(default=0)
    wins = models.JSONField(default=dict)  # by team, or "draw", as the simulator counts them

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["setup_key", "frozen_setup", "cast_plan", "players", "is_standard"],
                name="one_win_tally",
            )
        ]

    def __str__(self) -> str:
        return f"{self.setup_key}/{self.cast_plan}/{self.players}"
