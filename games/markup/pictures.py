"""An uploaded picture in a post: `![description](picture:NAME)`. Its name holds its size."""

import re

from django.utils.translation import gettext as _

from games.markup.elements import Element

NAME = r"[0-9a-f]{20}-([0-9]{1,4})x([0-9]{1,4})"
_ADDRESS = re.compile(f"picture:({NAME})")
_MOST_DESCRIBED = 300


def picture(address: str, description: str) -> Element | None:
    """None for any other address: nothing is loaded from another host."""
    found = _ADDRESS.fullmatch(address)
    if not found:
        return None
    alt = " ".join(description.split())[:_MOST_DESCRIBED] or _("Picture")
    return Element("img", {"alt": alt, "width": found[2], "height": found[3]}, title=found[1])
