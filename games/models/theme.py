from django.db import models

from games.engine import Casting
from games.models.game import Game


class Story(models.Model):
    """Something that a moderator wrote ahead. Most are secret until their occasion comes."""

    OPENING, RULES = "opening", "rules"
    DAWN, DUSK, DEATH = "dawn", "dusk", "death"

    game = models.ForeignKey(Game, models.CASCADE, related_name="stories")
    # "opening", "rules", "dawn-2" (after Night 2), "dusk-2", or "death-" and a place in the cast.
    occasion = models.CharField(max_length=24)
    source = models.TextField()
    html = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "occasion"], name="one_story")]

    def __str__(self) -> str:
        return self.occasion


class Character(models.Model):
    """The flavour of one place in the cast. It belongs to whichever seat is dealt that place."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="characters")
    place = models.CharField(max_length=12)  # see `selectors.theme.places`
    # The casting that it was written for.
    team = models.TextField()
    role = models.TextField()
    overlays = models.JSONField(default=list)

    name = models.CharField(max_length=80, blank=True)
    picture = models.CharField(max_length=80, blank=True)  # a `Picture`'s name
    source = models.TextField(blank=True)
    html = models.TextField(blank=True)
    claim_source = models.TextField(blank=True)  # for its player alone, until the end
    claim_html = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "place"], name="one_character")]

    def __str__(self) -> str:
        return self.place

    @property
    def casting(self) -> Casting:
        return Casting(self.team, self.role, tuple(self.overlays))
