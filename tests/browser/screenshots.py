"""`make screenshots`: the pictures in the docs."""

from pathlib import Path

from PIL import Image

from tests.browser import showcase
from tests.browser.people import PHONE, Person

IMAGES = Path(__file__).resolve().parents[2] / "docs" / "images"


def keep(name, *people):
    """One picture, of these people's windows side by side."""
    path, views = IMAGES / f"{name}.png", []
    for person in people:
        person.page.screenshot(path=path)
        views.append(Image.open(path).convert("RGB"))
    whole = Image.new(
        "RGB", (sum(view.width + 16 for view in views) - 16, views[0].height), "white"
    )
    for place, view in enumerate(views):
        whole.paste(view, (sum(each.width + 16 for each in views[:place]), 0))
    whole.quantize(256, dither=Image.Dither.NONE).save(path, optimize=True)
    assert path.stat().st_size < 300_000


def test_remake_the_screenshots(new_context, clock):
    day, night = showcase.starcraft(clock), showcase.mage_guild(clock)
    day.ada.submits("read/", number=99)

    desk = Person(new_context, day.ada, 1100).opens(day.url)
    desk.page.locator("#post-4").evaluate("post => post.scrollIntoView()")
    phone = Person(new_context, night.ada, PHONE, color_scheme="dark").opens(night.url)
    phone.orders("Heal", "Zoë")
    keep("game", desk, phone)

    keep("dashboard", Person(new_context, day.mod).opens(f"{day.url}dashboard/"))
    keep("clue-desk", Person(new_context, night.mod).opens(f"{night.url}dashboard/review/"))
