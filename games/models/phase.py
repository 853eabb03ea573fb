from django.db import models

from games import engine
from games.models.game import Game
from games.models.people import Seat

# What to defer when a phase is fetched only for its name.
PHASE_STATES = ("phase__opening_state", "phase__closing_state")


class Phase(models.Model):
    class Status(models.TextChoices):
        OPEN = "open"
        PAUSED = "paused"
        REVIEW = "review"
        PUBLISHED = "published"
        VOID = "void"

    class Stage(models.TextChoices):
        """A stretch before or after the phase proper, with a deadline of its own."""

        PREGAME = "pregame"
        TWILIGHT = "twilight"

    game = models.ForeignKey(Game, models.CASCADE, related_name="phases")
    # Identifies the phase in forms (C15). Unlike "Day 2", a serial is not reused after an undo.
    serial = models.PositiveIntegerField()
    kind = models.CharField(max_length=5)
    number = models.PositiveSmallIntegerField()
    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)
    stage = models.CharField(max_length=10, choices=Stage, blank=True)
    opened_at = models.DateTimeField()
    deadline = models.DateTimeField()
    # When the sweep must next act: the deadline, or the end of the review hold.
    due_at = models.DateTimeField(null=True, db_index=True)
    # The time left, while the phase or its hold is paused.
    remaining = models.DurationField(null=True)
    orders_locked = models.BooleanField(default=False)  # after an undo
    published_at = models.DateTimeField(null=True)
    opening_state = models.JSONField()
    closing_state = models.JSONField(null=True)  # the state that the close was resolved from

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "serial"], name="phase_serials")]

    def __str__(self) -> str:
        return self.turn.label

    @property
    def is_pregame(self) -> bool:
        return self.stage == Phase.Stage.PREGAME

    @property
    def turn(self) -> engine.Phase:
        return engine.Phase("night" if self.kind == "night" else "day", self.number)


class ReadyMark(models.Model):
    phase = models.ForeignKey(Phase, models.CASCADE, related_name="ready_marks")
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["phase", "seat"], name="ready_once")]

    def __str__(self) -> str:
        return f"{self.seat} in {self.phase}"
