import re
from functools import lru_cache

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games import markup
from games.models.record import formatted

register = template.Library()
# Most descriptions have none of these, and a rules page may show hundreds.
MARKUP = re.compile(r"[*_~`\[|\n]|^[>#]|https?://")


@register.filter
@lru_cache(maxsize=512)
def flavour(text: str) -> SafeString:
    """A setup's flavour text, formatted as a post is. What is no valid post stays as typed."""
    if MARKUP.search(text):
        try:
            return SafeString(formatted(markup.parse(text, {}, votes=False).html))
        except markup.PostError:
            pass
    return format_html("<p>{}</p>", text)
