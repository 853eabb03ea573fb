"""What every page must meet: it passes axe, fits its window and raises no error."""

from axe_playwright_python.base import AXE_SCRIPT

_AXE = """async (options) => {
    const { violations } = await axe.run(document, { resultTypes: ["violations"], ...options });
    const places = (fault) => fault.nodes.slice(0, 3).map((node) => node.target).join(" | ");
    return violations.map((fault) => `${fault.id}: ${places(fault)}`);
}"""


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def faults(page, **axe_options):
    """Of the page as it stands."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    found = page.evaluate(_AXE, axe_options) + ([] if fits(page) else ["scrolls sideways"])
    return [f"{page.url} at {page.viewport_size['width']} px: {fault}" for fault in found]


def faults_in_the_dark(page):
    """The dark scheme changes only colours, so only they are checked again."""
    page.emulate_media(color_scheme="dark")
    found = faults(page, runOnly=["color-contrast"])
    page.emulate_media(color_scheme="light")
    return found


def errors(page):
    """A list that grows with each error in a script or on the console, the CSP's among them."""
    found = []
    page.on("console", lambda message: message.type == "error" and found.append(message.text))
    page.on("pageerror", lambda error: found.append(str(error)))
    return found
