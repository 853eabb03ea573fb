"""A name for a browser that its owner would know it by."""

from django.utils.translation import gettext as _

# The first mark found decides: browsers and systems also name those that they descend from.
BROWSERS = {"Edg": "Edge", "Firefox": "Firefox", "Chrome": "Chrome", "Safari": "Safari"}
SYSTEMS = ("Android", "iPhone", "iPad", "Windows", "Mac", "Linux")


def name(agent: str) -> str:
    browser = next((name for mark, name in BROWSERS.items() if mark in agent), _("A browser"))
    system = next((name for name in SYSTEMS if name in agent), None)
    names = {"browser": browser, "system": system}
    return _("%(browser)s on %(system)s") % names if system else browser
