"""Text colour. A post names one of a few inks, and `tokens.css` keeps each readable on any page."""

import re
from colorsys import rgb_to_hsv

from django.utils.translation import gettext_lazy as _
from PIL import ImageColor

# The hue, in degrees, at which each ink gives way to the next.
_HUES = {
    "red": 15,
    "orange": 44,
    "gold": 70,
    "green": 160,
    "teal": 193,
    "blue": 256,
    "purple": 310,
    "pink": 345,
}
PALETTE = {
    "red": _("Red"),
    "orange": _("Orange"),
    "gold": _("Gold"),
    "green": _("Green"),
    "teal": _("Teal"),
    "blue": _("Blue"),
    "purple": _("Purple"),
    "pink": _("Pink"),
    "grey": _("Grey"),
}
_LEAST_CHROMA = 40  # of 255: with less, it is a grey
_PALE = 160  # A red with this much of every level is a pink.
_GREYS = range(72, 212)  # Darker or lighter was meant as plain text, or to match a background.


def nearest(typed: str) -> str:
    """The ink for a colour as CSS or a forum writes it, or "" for the page's own."""
    name = typed.strip(" ;").lower()
    if name in PALETTE:
        return name
    try:
        levels = ImageColor.getrgb(re.sub(r"^(?=[0-9a-f]{6}$|[0-9a-f]{3}$)", "#", name))[:3]
    except ValueError:
        return ""
    if max(levels) - min(levels) < _LEAST_CHROMA:
        return "grey" if max(levels) in _GREYS else ""
    hue = 360 * rgb_to_hsv(*levels)[0]
    ink = next((ink for ink, end in _HUES.items() if hue < end), "red")
    return "pink" if ink == "red" and min(levels) >= _PALE else ink
