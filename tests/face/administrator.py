"""What an administrator does to the site's face, through the pages."""

from PIL import Image

from tests.accounts.members import upload
from tests.table import words


def saves(admin, **face):
    """Gives the words of the page that follows."""
    return words(admin.client.post("/admin/face/", face, follow=True))


def logo(colour="orange", size=(60, 40)):
    return upload(Image.new("RGBA", size, colour))
