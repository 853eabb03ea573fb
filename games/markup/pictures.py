"""An uploaded picture in a post: `![description](picture:NAME)`. Its name holds its size."""

import re

from django.utils.translation import gettext as _

from games.markup.elements import Element

ANIMATED = "-animated"  # ends the name of a picture that moves
PLAY = "play"  # in the query of its address, asks for the animation and not its first frame
NAME = rf"[0-9a-f]{{20}}-([0-9]{{1,4}})x([0-9]{{1,4}})(?:{ANIMATED})?"
PLAY_LINK = re.compile(rf'<a href="[^"]*{ANIMATED}\.webp\?{PLAY}"[^>]*>[^<]*</a>')
_ADDRESS = re.compile(f"picture:({NAME})")
_MOST_DESCRIBED = 300


def picture(address: str, description: str) -> Element | None:
    """None for any other address: nothing is loaded from another host."""
    found = _ADDRESS.fullmatch(address)
    if not found:
        return None
    alt = " ".join(description.split())[:_MOST_DESCRIBED] or _("Picture")
    return Element("img", {"alt": alt, "width": found[2], "height": found[3]}, title=found[1])
