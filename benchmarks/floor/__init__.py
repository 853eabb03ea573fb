"""The floor: an empty view that loads the signed-in user, behind the site's own middleware."""

PATH = "/floor/"
