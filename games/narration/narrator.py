"""One object that can put anything from the engine into words."""

from games.engine import Event, Refusal, Ruling
from games.narration.announcements import announcement
from games.narration.explanations import explanation, roll
from games.narration.refusals import reason
from games.narration.results import result
from games.narration.rulings import deed
from games.narration.words import Words


class Narrator(Words):
    """Everything it returns is plain text, to be escaped by whoever shows it."""

    def event(self, event: Event) -> str:
        if event.kind == "result":
            return result(self, event.data, len(event.audience.seats))
        tell = {"step": explanation, "roll": roll}.get(event.kind)
        return tell(self, event.data) if tell else announcement(self, event.kind, event.data)

    def refusal(self, refusal: Refusal) -> str:
        return reason(self, refusal)

    def ruling(self, ruling: Ruling) -> str:
        return deed(self, ruling)
