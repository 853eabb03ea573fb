from django.db import models
from django.utils import timezone


class Job(models.Model):
    kind = models.CharField(max_length=100)
    payload = models.JSONField()
    queued_at = models.DateTimeField(default=timezone.now)
    # Also the lease: a worker takes a job by moving this on, so a dead worker's job comes back.
    due_at = models.DateTimeField(db_index=True)
    attempts = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.kind} job {self.pk}"
