"""What a member does through the pages."""

import re
from io import BytesIO
from urllib.parse import urlsplit

from django.contrib.auth import get_user
from django.core.files.uploadedfile import SimpleUploadedFile

PASSWORD = "a quiet harbour"
NEW_PASSWORD = "nine brass lanterns"


def register(client, name, path="/accounts/signup/", **more):
    return client.post(path, {"username": name, "password1": PASSWORD, **more})


def sign_in(client, name, password=PASSWORD, **more):
    return client.post("/accounts/login/", {"login": name, "password": password, **more})


def edit_profile(client, **profile):
    return client.post("/accounts/profile/", {"username": "Ada Lovelace", **profile})


def who(client):
    """The nickname that this browser is signed in under, or an empty string."""
    return get_user(client).get_username()


def link_in(text):
    return urlsplit(re.search(r'https?://[^\s"]+/accounts/[^\s"]+', text)[0]).path


def upload(picture, format="PNG", **options):
    content = BytesIO()
    picture.save(content, format, **options)
    return SimpleUploadedFile("picture", content.getvalue())
