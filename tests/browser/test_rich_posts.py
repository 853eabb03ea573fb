import re
from itertools import product

import pytest
from playwright.sync_api import expect

from games.markup import parse
from games.markup.colours import PALETTE
from tests.accounts.test_look import contrast
from tests.browser import standard
from tests.browser.test_writing import opens, press
from tests.markup.test_tables import markdown
from tests.thread.test_pictures import uploads
from tests.thread.thread import gif

pytestmark = pytest.mark.slow
PHONE = {"viewport": {"width": 360, "height": 740}}
PLAYING = re.compile(r"\?play$")

# Each coloured word's colour, and that of the nearest solid ground behind it.
COLOURS = """([html, page, post]) => {
  document.body.className = page;
  document.querySelector("main").innerHTML =
    `<article class="post ${post}"><div class="post-body">${html}</div></article>`;
  const ground = (at) => {
    const { backgroundColor, backgroundImage } = getComputedStyle(at);
    if (backgroundImage !== "none") throw new Error("A colour is on a gradient");
    return backgroundColor.startsWith("rgb(") ? backgroundColor : ground(at.parentElement);
  };
  const hex = (rgb) => rgb.match(/\\d+/g).map((n) => (+n).toString(16).padStart(2, 0)).join("");
  return [...document.querySelectorAll("[class^=ink-]")].map(
    (word) => [hex(getComputedStyle(word).color), hex(ground(word))]);
}"""


def test_every_colour_can_be_read_in_a_post_a_notice_a_report_and_a_vote(new_context, night_one):
    page, _box = opens(new_context(), night_one.ghost)
    inks = " ".join(f"[color={ink}]{ink}[/color]" for ink in PALETTE)
    text = f"{inks}\n\n{markdown([inks])}\n\n**[color=purple]vote Bram[/color]**"
    html = parse(text, {"1": "Bram"}).html
    posts = ["", "by-notice", "sky", "sky is-day", "sky is-night"]

    for scheme, phase, post in product(["light", "dark"], ["", "is-day", "is-night"], posts):
        page.emulate_media(color_scheme=scheme)
        pairs = page.evaluate(COLOURS, [html, phase, post])
        assert len({ink for ink, _ground in pairs}) == len(PALETTE) + 1
        assert min(contrast(*pair) for pair in pairs) >= 4.5, (scheme, phase, post)


def test_the_toolbar_writes_a_colour_and_a_table(new_context, night_one):
    page, box = opens(new_context(**PHONE), night_one.ghost)
    box.fill("Beware")
    box.select_text()
    press(page, "Colours and tables")
    for name, typed in [("Red", "[color=red]Beware[/color]"), ("Red", "Beware")]:
        press(page, name)
        expect(box).to_have_value(typed)
    press(page, "Red")
    press(page, "Blue")
    expect(box).to_have_value("[color=blue]Beware[/color]")
    assert standard.faults(page) == []

    box.fill("\tRead\nAda\ta|b\nBo")
    box.select_text()
    press(page, "Table")
    press(page, "Post")

    expect(page.locator(".post td")).to_have_text(["Ada", "a|b", "Bo", ""])


def test_a_wide_table_scrolls_inside_its_post_by_keyboard(new_context, night_one):
    night_one.medic.posts(markdown(["Heading"] * 12, ["Bramblewick"] * 12))
    page, _box = opens(new_context(**PHONE), night_one.ghost)
    table = page.get_by_role("group", name="Table")

    table.press("ArrowRight")

    expect(table).not_to_have_js_property("scrollLeft", 0)
    assert standard.faults(page) == []


@pytest.fixture
def film(night_one):
    night_one.medic.posts(uploads(night_one.medic, gif(size=(240, 160), loop=0))["text"])
    return night_one


def test_an_animation_plays_until_it_is_paused_and_then_stays_still(new_context, film):
    page, _box = opens(new_context(**PHONE), film.ghost)
    picture = page.get_by_alt_text("Picture")
    expect(picture).to_have_attribute("src", PLAYING)
    assert standard.faults(page) == []

    page.get_by_role("button", name="Pause: Picture").press("Enter")
    expect(picture).not_to_have_attribute("src", PLAYING)
    page.reload()

    expect(page.get_by_role("button", name="Play: Picture")).to_be_visible()


def test_with_reduced_motion_an_animation_waits_to_be_played(new_context, film):
    page, _box = opens(new_context(reduced_motion="reduce"), film.ghost)

    page.get_by_role("button", name="Play: Picture").click()

    expect(page.get_by_alt_text("Picture")).to_have_attribute("src", PLAYING)


def test_with_scripts_off_a_link_plays_an_animation(new_context, film):
    page, _box = opens(new_context(java_script_enabled=False), film.ghost)

    page.get_by_role("link", name="Play", exact=True).click()

    expect(page).to_have_url(PLAYING)
