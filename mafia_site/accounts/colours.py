"""Names the main colours of an avatar.

Clues are drawn from these names, so a name must be one that anybody would agree to. A shade
that people name differently (teal, beige, olive, most skin) gets no name.
"""

from collections import Counter
from colorsys import rgb_to_hsv
from math import hypot

from PIL import Image

GRID = 48
LEAST_SHARE = 0.12
MOST = 3


def main_colours(picture: Image.Image) -> list[str]:
    """Commonest first, from the circle that pages show of a square picture."""
    data = picture.convert("RGBA").resize((GRID, GRID), Image.Resampling.BOX).tobytes()
    middle = (GRID - 1) / 2
    seen: Counter[str | None] = Counter()
    for index in range(GRID * GRID):
        red, green, blue, alpha = data[4 * index : 4 * index + 4]
        y, x = divmod(index, GRID)
        if alpha >= 200 and hypot(x - middle, y - middle) <= GRID / 2:
            seen[_name(red, green, blue)] += 1
    # A few specks on a clear ground are not a colour, however large their share.
    least = max(LEAST_SHARE * seen.total(), 0.02 * GRID * GRID)
    return [name for name, count in seen.most_common() if name and count >= least][:MOST]


def _name(red: int, green: int, blue: int) -> str | None:
    hue, saturation, value = rgb_to_hsv(red / 255, green / 255, blue / 255)
    hue *= 360
    if value < 0.13 or (value < 0.2 and saturation < 0.5):
        return "black"
    if saturation < 0.09:
        return "white" if value > 0.91 else "grey" if 0.25 < value < 0.85 else None
    if saturation < 0.2 or value < 0.22:
        return None
    if 12 <= hue < 46:
        return _orange_or_brown(hue, saturation, value)
    if 46 <= hue < 66:
        return "yellow" if value > 0.75 and saturation > 0.35 else None
    if 75 <= hue < 165:
        return "green"
    if 188 <= hue < 252:
        return "blue"
    if 260 <= hue < 312:
        return "pink" if hue > 295 and value > 0.85 else "purple"
    if hue >= 312 or hue < 12:
        return _red_or_pink(hue, saturation, value)
    return None


def _orange_or_brown(hue: float, saturation: float, value: float) -> str | None:
    if value < 0.68 and saturation > 0.35:
        return "brown"
    return "orange" if value > 0.8 and saturation > 0.65 and hue < 42 else None


def _red_or_pink(hue: float, saturation: float, value: float) -> str | None:
    if 312 <= hue < 342:
        return "pink" if value > 0.75 else None
    if saturation > 0.62 and value > 0.45:
        return "red"
    return "pink" if saturation < 0.5 and value > 0.85 else None
