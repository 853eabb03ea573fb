"""What a chat shows of a link. A view that has more to say passes `link_preview` to its page."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Preview:
    title: str
    description: str
    path: str
