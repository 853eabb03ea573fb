"""What the other players can study about a seat."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from mafia_site.names import fold


@dataclass(frozen=True, slots=True)
class Profile:
    name: str
    colours: tuple[str, ...] = ()  # of the uploaded avatar, commonest first
    avatar_description: str = ""
    signature: str = ""
    location: str = ""
    occupation: str = ""
    interests: str = ""
    motto: str = ""

    @property
    def details(self) -> tuple[str, ...]:
        return (self.location, self.occupation, self.interests, self.motto)


def missing_for_clues(profile: Profile) -> list[str]:
    """What a player must add before joining a game with clues (M23)."""
    missing = []
    if not (profile.colours or _has_words(profile.avatar_description, profile.signature)):
        missing.append(_("an avatar or a signature"))
    if not _has_words(*profile.details):
        missing.append(_("one personal detail (location, occupation, interests or motto)"))
    return missing


def _has_words(*texts: str) -> bool:
    return any(char.isalnum() for text in texts for char in fold(text))
