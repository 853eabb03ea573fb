"""Shades of an administrator's accent that can be read, whatever colour they chose.

Contrast depends only on luminance. So each token keeps the hue, and is made darker or lighter until
its luminance meets WCAG AA against everything that `tokens.css` pairs it with.
"""

from colorsys import hls_to_rgb, rgb_to_hls
from functools import lru_cache

STANDARD = "5f3bbd"
STANDARD_SKY = "#1d1830"

# For each token: its least and greatest luminance, and its greatest saturation.
_LIGHT = {
    "accent": (0.03, 0.115, 1.0),
    "accent-soft": (0.84, 0.87, 0.6),
    "sky-top": (0.009, 0.011, 0.45),
    "sky-low": (0.028, 0.032, 0.45),
    "on-sky-muted": (0.58, 0.62, 0.25),
}
_DARK = _LIGHT | {"accent": (0.42, 0.75, 1.0), "accent-soft": (0.018, 0.021, 0.45)}


def luminance(red: float, green: float, blue: float) -> float:
    """WCAG's relative luminance, of levels from 0 to 1."""
    red, green, blue = (
        level / 12.92 if level <= 0.04045 else ((level + 0.055) / 1.055) ** 2.4
        for level in (red, green, blue)
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def _shade(accent: str, least: float, most: float, most_saturation: float) -> str:
    """The nearest shade within these bounds, found by halving the range of lightness."""
    levels = tuple(byte / 255 for byte in bytes.fromhex(accent))
    wanted = min(max(luminance(*levels), least), most)
    hue, _lightness, saturation = rgb_to_hls(*levels)
    darker, lighter = 0.0, 1.0
    for _step in range(16):
        middle = (darker + lighter) / 2
        levels = hls_to_rgb(hue, middle, min(saturation, most_saturation))
        darker, lighter = (middle, lighter) if luminance(*levels) < wanted else (darker, middle)
    return "#" + bytes(round(level * 255) for level in levels).hex()


def sky(accent: str) -> str:
    """The header's colour."""
    return _shade(accent, *_LIGHT["sky-top"]) if accent else STANDARD_SKY


@lru_cache(maxsize=8)
def stylesheet(accent: str) -> str:
    light, dark = (
        " ".join(f"--{token}: {_shade(accent, *bounds)};" for token, bounds in scheme.items())
        for scheme in (_LIGHT, _DARK)
    )
    return (
        "@layer tokens {\n"
        f"  :root {{ {light} }}\n"
        f"  @media (prefers-color-scheme: dark) {{ :root {{ {dark} }} }}\n"
        "}\n"
    )
