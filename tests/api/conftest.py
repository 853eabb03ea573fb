import pytest
from django.test import Client

from games.api import tokens


class Tool:
    """A program with a member's token, and no cookie."""

    def __init__(self, member):
        self.table, self.token = member.table, tokens.issue(member.user, "A tool")
        self.headers = {"Authorization": f"Bearer {self.token}"}
        self.client = Client(enforce_csrf_checks=True, headers=self.headers)

    def address(self, path):
        return path if path.startswith("/api/") else f"/api/v1/games/{self.table.slug}{path}"

    def get(self, path="", **query):
        return self.client.get(self.address(path), query)

    def reads(self, path="", **query):
        reply = self.get(path, **query)
        assert reply.status_code == 200, reply.text
        return reply.json()

    def sends(self, path, **body):
        body = {"phase": self.table.serial, **body}
        return self.client.post(self.address(path), body, content_type="application/json")

    def posts(self, text, channel="thread", **more):
        return self.sends(f"/channels/{channel}/posts", text=text, **more)

    def handle(self, name):
        return next(each["handle"] for each in self.reads()["channels"] if name in each["name"])


@pytest.fixture
def tool():
    return Tool
