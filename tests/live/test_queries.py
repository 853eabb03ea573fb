"""How many queries each page makes. A change that adds one must say so here."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games import setups
from games.api import tokens
from games.studio import services as studio
from mafia_site.accounts.models import User
from tests import staleness
from tests.afterwards.endings import end
from tests.polling import OpenPage
from tests.secrecy.routes import PARAMETER, routes
from tests.thread.reacting import reacts

pytestmark = pytest.mark.usefixtures("real_memory")

# By route: with nothing remembered, and when the page is loaded again. Two of a signed-in member's
# are for the session and the account.
PAGES = {
    "about_ratings": (4, 4),
    "absence": (8, 5),
    "account_change_password": (4, 4),
    "account_email": (4, 4),
    "account_login": (1, 1),
    "account_logout": (4, 4),
    "account_reset_password": (4, 4),
    "account_security": (7, 7),
    "account_signup": (2, 2),
    "activity": (10, 6),
    "add_partner": (8, 5),
    "admin_ban": (5, 5),
    "admin_complaints": (5, 5),
    "admin_face": (5, 5),
    "admin_games": (6, 6),
    "admin_home": (8, 8),
    "admin_invitations": (6, 6),
    "admin_member": (9, 9),
    "admin_members": (6, 6),
    "admin_queue": (7, 7),
    "admin_ratings": (6, 6),
    "admin_recovery": (5, 5),
    "admin_role": (5, 5),
    "admin_warn": (6, 6),
    "api_count": (7, 4),
    "api_game": (11, 5),
    "api_games": (5, 5),
    "api_perspective": (8, 5),
    "api_posts": (10, 7),
    "api_tokens": (5, 5),
    "archive": (6, 6),
    "ask_to_leave": (8, 5),
    "avoid_list": (5, 5),
    "awards": (9, 7),
    "bookmarks": (9, 6),
    "call_off": (6, 4),
    "cast_review": (10, 7),
    "catch_up": (20, 13),
    "channels": (8, 5),
    "choose_setup": (6, 6),
    "claim": (13, 10),
    "claims": (11, 5),
    "clock": (11, 9),
    "clock_control": (8, 6),
    "coming_games": (6, 6),
    "complain_of_member": (7, 7),
    "complain_of_post": (14, 11),
    "complain_of_profile": (7, 7),
    "complain_of_seat": (13, 10),
    "create_game": (7, 7),
    "dashboard": (15, 12),
    "decline_game": (6, 6),
    "delete_account": (4, 4),
    "dice": (12, 10),
    "edit_post": (11, 7),
    "export": (9, 6),
    "export_html": (16, 12),
    "export_json": (18, 14),
    "extend": (7, 5),
    "game": (28, 8),
    "graveyard": (8, 5),
    "hide_post": (9, 7),
    "home": (18, 18),
    "how_to_play": (4, 4),
    "inform": (7, 5),
    "iso": (10, 6),
    "jump": (12, 6),
    "leaderboard": (7, 7),
    "log": (7, 5),
    "manifest": (2, 2),
    "member": (9, 9),
    "members": (5, 5),
    "mentions": (12, 9),
    "minds": (15, 5),
    "moderators": (8, 5),
    "needs_me": (5, 5),
    "notes": (10, 6),
    "notice_settings": (6, 6),
    "notices": (7, 7),
    "open_room": (8, 5),
    "openapi-json": (2, 2),
    "own_data": (4, 4),
    "past_count": (13, 5),
    "people": (11, 8),
    "practice": (4, 4),
    "practice_options": (4, 4),
    "profile_edit": (5, 5),
    "profiles": (8, 5),
    "refuse": (11, 9),
    "remove_partner": (8, 5),
    "replace": (9, 6),
    "report_post": (10, 7),
    "review": (10, 7),
    "revisions": (10, 7),
    "rules": (8, 5),
    "ruling": (8, 5),
    "rulings": (6, 4),
    "search": (16, 10),
    "seat": (13, 10),
    "service_worker": (2, 2),
    "setup_roles": (4, 4),
    "setup_rules": (5, 5),
    "setups": (6, 6),
    "site_rules": (4, 4),
    "stop_informing": (7, 5),
    "signup_thread": (11, 8),
    "story": (12, 9),
    "studio": (8, 8),
    "studio_balance": (7, 7),
    "studio_borrow": (6, 6),
    "studio_delete": (4, 4),
    "studio_export": (3, 3),
    "studio_export_version": (4, 4),
    "studio_format": (4, 4),
    "studio_import": (4, 4),
    "studio_overview": (4, 4),
    "studio_recipes": (4, 4),
    "studio_review": (7, 7),
    "studio_schema": (2, 2),
    "studio_share": (6, 6),
    "studio_tab": (4, 4),
    "studio_text": (4, 4),
    "studio_try": (4, 4),
    "studio_version": (5, 5),
    "take_over": (6, 6),
    "theme": (10, 7),
    "theme_character": (10, 7),
    "theme_story": (9, 7),
    "two_step": (6, 6),
    "undo": (15, 12),
    "vote_history": (13, 5),
    "warn": (8, 5),
    "webhook": (7, 5),
    "whisper": (8, 5),
    "what_if": (7, 4),
    "who_reacted": (11, 8),
}

QUERIES = {"iso": "?seat=1", "search": "?q=evening"}


def queries(act):
    with CaptureQueriesContext(connection) as captured:
        act()
    # Only the tests' own transaction makes savepoints of these.
    return sum(not re.match("(RELEASE )?SAVEPOINT", each["sql"]) for each in captured)


def measure(member, values, costs, headers=None):
    """Every page that this member can open, and that is not yet in `costs`."""
    for route in routes():
        if route.name in costs or not set(route.parameters) <= set(values):
            continue
        address = PARAMETER.sub(lambda found: str(values[found[1]]), route.pattern)
        address, replies = address + QUERIES.get(route.name, ""), []

        def load(address=address, replies=replies):
            replies.append(member.client.get(address, headers=headers))
            replies[-1].getvalue()

        load()  # What lasts as long as the process, such as a setup, is loaded now.
        if replies[0].status_code == 200 and not replies[0].has_header("HX-Refresh"):
            staleness.forget()
            costs[route.name] = queries(load), queries(load)


def test_each_page_makes_just_its_queries(day_one):
    day_one.ghost.posts("Good evening, @Medic")
    day_one.medic.posts("And to you")
    day_one.ghost.votes(day_one.tech)
    User.objects.filter(pk=day_one.mod.user.pk).update(is_staff=True)
    draft = studio.create(day_one.mod.user, setups.builtin_source("starcraft"), "A copy")
    values = {"slug": day_one.slug, "post": 4, "seat": 1, "key": "starcraft", "kind": "kill"}
    values |= {"pk": day_one.medic.user.pk, "action": "pause", "occasion": "opening"}
    values["place"] = day_one.medic.viewer.seat.place
    bearer = {"Authorization": f"Bearer {tokens.issue(day_one.medic.user, 'A tool')}"}
    in_studio = {"slug": draft.slug, "section": "roles", "name": "roles", "number": 1}
    costs = {}

    measure(day_one.medic, values, costs)
    measure(day_one.medic, {**values, "handle": "thread"}, costs, bearer)
    measure(day_one.mod, values, costs)
    measure(day_one.mod, in_studio, costs)
    measure(day_one.member(), {}, costs)
    measure(end(day_one, "zerg").medic, values, costs)

    assert costs == PAGES


def test_a_vote_and_what_follows_from_it_make_just_their_queries(day_one):
    voter, target = day_one.ghost, day_one.tech.key
    own, first, second = (OpenPage(each) for each in (voter, day_one.medic, day_one.marine))
    ballot = {"option": target, "how": "posted", "phase": day_one.serial}

    costs = {
        "nothing new": queries(first.poll),
        "the vote": queries(lambda: voter.client.post(f"{day_one.url}vote/", ballot)),
        "the first to hear": queries(first.poll),
        "the next to hear": queries(second.poll),
        "the voter's page": queries(own.poll),
    }

    # Each poll here reads the game's counters, which a real site does twice a second for all.
    assert costs == {
        "nothing new": 1,
        "the vote": 15,
        "the first to hear": 7,
        "the next to hear": 1,
        "the voter's page": 6,
    }


def test_reactions_add_no_query_to_the_game_page(day_one):
    def costs():
        staleness.forget()
        return queries(day_one.medic.get), queries(day_one.medic.get)

    day_one.ghost.posts("Good evening")
    day_one.medic.get()
    without = costs()
    for number in (1, 2, 3):
        assert reacts(day_one.medic, number) == reacts(day_one.tech, number, "👀") == ""

    assert costs() == without
