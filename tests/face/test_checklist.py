"""A checklist leads the first administrator to the first game."""

from mafia_site.accounts import links
from mafia_site.accounts.models import Link
from tests.accounts.members import register
from tests.face.administrator import saves
from tests.table import open_signups, words

HEADING = "On the way to your first game"


def administration(admin):
    return words(admin.client.get("/admin/"))


def test_the_first_administrators_link_leads_to_it(db, client):
    arrival = register(client, "Root", links.issue(Link.Purpose.FIRST_ADMIN))

    page = words(client.get(arrival.url))
    assert HEADING in page
    assert "Done" not in page


def test_each_step_is_ticked_by_doing_it_and_then_the_list_goes(root, clock):
    saves(root, name="The Den")
    assert "Name the site Done" in administration(root)
    saves(root, name="The Den", rules="Be kind")
    root.client.post("/admin/invitations/")
    root.client.post("/setups/starcraft/practice/")
    assert administration(root).count(" Done ") == 4

    open_signups(clock, host="Root", visibility="invitation")

    assert HEADING not in administration(root)


def test_it_can_be_hidden_and_found_again(root):
    root.client.post("/admin/checklist/", {"hide": ""})
    saves(root, name="The Den")
    assert HEADING not in administration(root)
    assert "Show the checklist" in administration(root)

    root.client.post("/admin/checklist/")

    assert HEADING in administration(root)
