from functools import lru_cache
from zlib import crc32

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

register = template.Library()

PIXELS = {"s": 24, "m": 40, "l": 96}
HUES = 12


@register.simple_tag(name="avatar")
def avatar_html(name: str, url: str = "", size: str = "m") -> SafeString:
    """An avatar to stand beside a name, and so hidden from screen readers."""
    return _render(str(name), url or "", size)


@lru_cache(maxsize=2048)
def _render(name: str, url: str, size: str) -> SafeString:
    if url:
        return format_html(
            '<img class="avatar avatar-{0}" src="{1}" alt="" width="{2}" height="{2}"'
            ' loading="lazy">',
            size,
            url,
            PIXELS[size],
        )
    initial = next((letter for letter in name if letter.isalnum()), name[:1])
    return format_html(
        '<span class="avatar avatar-{} hue-{}" data-initial="{}" aria-hidden="true"></span>',
        size,
        crc32(name.encode()) % HUES,
        initial.upper()[:1],
    )
