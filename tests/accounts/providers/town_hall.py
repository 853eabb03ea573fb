"""Town Hall, the provider in these tests, and a visitor's way through its pages."""

import html
import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import requests

from mafia_site.accounts.providers.configured import Provider

START, CALLBACK = "/sign-in/oidc/", "/sign-in/oidc/callback/"
LINK, CONFIRM = "/sign-in/oidc/link/", "/sign-in/oidc/confirm/"
REGISTER = "/accounts/signup/oidc/"


def at(issuer, secret="a-client-secret"):
    return {"oidc": Provider("oidc", "Town Hall", issuer, "mafia", secret)}


@contextmanager
def running(folder, site):
    """Gives its issuer."""
    command = [sys.executable, Path(__file__).with_name("oidc_server.py"), folder, site + CALLBACK]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        issuer = process.stdout.readline().decode().strip()
        assert issuer, "The OpenID Connect server did not start."
        yield issuer


def destination(leaving):
    return leaving["Refresh"].removeprefix("0; url=")


def visit(leaving, name, allow="Authorize"):
    """Signs in there and answers its question. Gives the address that it sends the visitor to."""
    with requests.Session() as browser:
        page = browser.get(destination(leaving))
        page = browser.post(page.url, _hidden(page) | {"username": name, "password": name})
        reply = browser.post(page.url, _hidden(page) | {"allow": allow}, allow_redirects=False)
    return "?".join(urlsplit(reply.headers["Location"])[2:4])


def through(client, name, path=START, **form):
    return client.get(visit(client.post(path, form), name), follow=True)


def joins(client, name, **form):
    through(client, name, **form)
    return client.post(REGISTER, {"username": name.title()}, follow=True)


def _hidden(page):
    found = re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', page.text)
    return {name: html.unescape(value) for name, value in found}
