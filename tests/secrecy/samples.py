"""What the secrecy test sends to each route. A new route's values go here.

An entry is a list, or a function that makes one from the `Scene` (see `looking.py`).
"""

from games.engine import Casting
from games.forms.moderating.rulings import KINDS
from games.safety.models import Complaint
from games.selectors.theme import book, places
from mafia_site.notifications import mail, preferences
from mafia_site.notifications.models import Kind

WHISPER = "zeppelin"  # written only in private
TEXT = {"text": "A word from me"}
REASON = {"reason": "For the record"}
NOTHING = [{}]
PLACES = [
    places.key(Casting(team, role), 0) for team, role in [("town", "cop"), ("terran", "medic")]
]
MEMBER = [{"member": "Member"}]
ROOM = [{"name": "Den", "seats": 1, "hours": "day"}]
COMPLAINT = [{"reason": "abuse", "words": "Unkind", "game": "none"}]
REVIEWING = [
    TEXT,
    *({"do": do} for do in ("accept", "step-down")),
    *({"do": do, "member": "Member", "name": "Member"} for do in ("invite", "withdraw")),
    {"do": "remove", "number": 1},
]

# For each parameter of an address; under "route.parameter" where one route needs its own.
# The first value is one that a moderator would find.
VALUES = {
    "slug": lambda s: [s.slug],
    "handle": lambda s: s.handles,
    "api_posts.handle": lambda s: ["thread", *s.handles],
    "api_reactions.handle": lambda s: ["thread", *s.handles],
    "post": lambda s: [1, 2, s.last_post],
    "seat": lambda s: s.seats,
    "key": lambda s: [s.game.setup_key],
    "part": lambda s: [*s.game.setup.roles][:2],
    **dict.fromkeys(
        ["setup_modifier.part", "try_modifier.part"],
        lambda s: [*s.game.setup.overlays][-1:] or ["none"],
    ),
    "pk": lambda s: s.accounts,
    "token": ["no-such-token"],
    "provider": ["discord"],
    "complaint": lambda s: [*Complaint.objects.values_list("key", flat=True)[:1]] or ["none"],
    "filename": ["no-such-file.webp"],
    "colour": ["0a7d55"],
    "picture.name": lambda s: s.pictures,
    "theme_picture.name": lambda s: s.pictures,
    "occasion": ["opening", "dawn-1"],
    # Only for a moderator do they follow the cast, which differs between a pair of games.
    "place": lambda s: [*book.castings(s.game)][:2] if s.viewer.moderates else PLACES,
    "calendar.token": lambda s: [preferences.of(s.account).calendar_token],
    "unsubscribe.token": lambda s: [mail.unsubscribe_path(s.account, Kind.PHASE).split("/")[-2]],
    "section": ["roles"],
    "studio_tab.name": ["roles"],
    "number": [1],
    "kind": list(KINDS),
    "clock_control.action": ["pause", "resume", "shorten", "move", "unlock", "close", "publish"],
    "change_moderators.action": ["add", "remove", "hand-over"],
}

# Query strings, by route. Every route is also fetched with none.
QUERIES = {
    "game": lambda s: [{"tab": "role", "page": 2}, {"quote": 1}, {"as": s.seats[0]}],
    "live": lambda s: [s.poll_from_the_start],
    "dashboard_live": [{"audience": "mods", "started": "yes"}],
    "search": lambda s: [
        *({"q": words} for words in (WHISPER, "close", "evening")),
        *({"by": 2, "in": handle} for handle in s.handles),
        *({"by": seat} for seat in s.seats),
    ],
    "picture": [{"play": ""}],
    "setup_roles": [{"q": "kill"}],
    "practice_options": lambda s: [{"game": s.game.setup_key}],
    "iso": lambda s: [{"seat": s.seats}, *({"seat": seat} for seat in s.seats)],
    "jump": [{"post": 2}, {"post": 99}, {"phase": 1}],
    "past_count": lambda s: [{"post": s.last_post}],
    "vote_history": [{"voter": 2}, {"target": 1}],
    "activity": [{"phase": 1}],
    "story": [{"seat": 2}],
    "archive": [{"player": "Bo"}, {"q": "long"}],
    "api_games": [{"mine": "true"}, {"status": "running"}],
    "api_posts": [{"after": 1, "limit": 2}],
    "admin_members": [{"q": "a"}],
    "members": [{"q": "a"}, {"after": "bo"}],
}


def usual_fields(s):
    """Sent with every form."""
    return {"phase": s.serial, "seen": s.seen, "form_token": "a-form"}


def orders(s):
    """Each of the viewer's abilities on every seat; and an order in every seat's name."""
    for offer in s.viewer.offers:
        order = {"actor": offer.actor, "ability": offer.ability, "clue": "A lamp was lit."}
        order["choice"] = offer.choices[0] if offer.choices else "Hi"[: offer.most_text]
        wanted = sum(slot.count for slot in offer.slots)
        for first in range(len(s.seats) if wanted else 1):
            yield order | {"targets-0": (s.seats * 2)[first : first + wanted]}
    for seat in s.seats:
        yield {"actor": seat, "ability": s.kill, "targets-0": s.seats[0]}


def ballots(s):
    options = [*s.seats, "no-elimination", "abstain"]
    return [{"option": each, "how": how} for each in options for how in ("posted", "private")]


def drafts(s):
    yield TEXT
    yield TEXT | {"preview": "yes"}
    yield {"text": "I know for sure, @Ada"}
    for name in s.pictures:
        yield {"text": f"![A picture](picture:{name})"}
    for name in s.game.names.values():
        yield {"text": f"**vote {name}**", "preview": "vote"}


def api_orders(s):
    for order in orders(s):
        targets = order.pop("targets-0")
        yield order | {"targets": [targets] if isinstance(targets, str) else targets}


def api_ballots(s):
    return [{"option": each["option"], "private": each["how"] == "private"} for each in ballots(s)]


# Forms, by route. Every route that takes a POST needs at least one.
POSTS = {
    # Playing
    "order": orders,
    "withdraw": lambda s: [{"actor": seat, "ability": s.kill} for seat in s.seats],
    "vote": ballots,
    "ready": [{"ready": "yes"}, {"ready": "no"}],
    "graveyard": NOTHING,
    "confirm_role": NOTHING,
    "will": [{"will": "Look to the quiet ones"}],
    "whisper": lambda s: [TEXT | {"to": seat} for seat in s.seats[:3]],
    "spectate": NOTHING,
    "quit_practice": [{}, {"again": "yes"}],
    "absence": [{"note": "Away"}],
    "ask_to_leave": [{"note": "Sorry"}],
    "send": drafts,
    "edit_post": [TEXT],
    "report_post": [REASON],
    "mark_read": [{"number": 99}],
    "quote_post": [{}, {"words": WHISPER}],
    "upload_picture": NOTHING,
    "react": [{"emoji": "👍"}, {"take_back": "👍"}],
    "bookmark": [{"keep": "yes"}],
    "note": [TEXT | {"read": 1}],
    "dismiss_hint": NOTHING,
    "claim": lambda s: [
        {"role": role, "seat_0": s.seats[0], "what_0": "is:guilty"}
        for role in [each.name for each in s.game.setup.roles.values()][:4]
    ],
    "join": NOTHING,
    "join_anyway": lambda s: [{"despite": " ".join(map(str, s.accounts))}],
    "avoid_list": [{"member": "Ada"}, {"remove": "Ada"}],
    "awards": [{"best": 2}],
    "leave": NOTHING,
    "share_seat": [{"owner": "Ada", "name": "Two Heads"}, {"owner": "Bo"}],
    "answer_partner": [{"do": "agree", "name": "Member"}, {"do": "decline", "name": "Newcomer"}],
    "signup_thread": [TEXT, {"do": "remove", "number": 1}],
    "cast_review": REVIEWING,
    # Hosting
    "practice": NOTHING,
    "try_role": NOTHING,
    "try_modifier": NOTHING,
    "create_game": NOTHING,
    "change_game": NOTHING,
    "manage_signups": [{"do": "start"}, {"do": "remove", "name": "Ada"}],
    "refuse": [{"member": "Ada", **REASON}, {"take_back": "Ada"}],
    "draft": [{"town_0": "cop"}],
    "roll_cast": [{"players": 9, "low": 40, "high": 60}, {"adopt": 1}],
    "theme": [{"flips": "on"}],
    "theme_story": [TEXT, TEXT | {"preview": "yes"}],
    "theme_character": [TEXT | {"name": "Somebody"}],
    "assign_seats": NOTHING,
    "run_again": NOTHING,
    "advertise": [{}, {"withdraw": "yes"}],
    "admin_queue": NOTHING,
    "arrange_queue": [{"do": "approve"}, {"do": "move-up"}],
    "decline_game": [REASON],
    "call_off": [{"why": "No reason"}],
    # No address here is allowed, so nothing can be sent.
    "webhook": [{"address": "not an address"}, {"do": "test"}, {"do": "remove"}],
    "extend": [{"by_0": 1, "by_1": "hours"}],
    # Moderating
    "handle": [{"do": "retry"}],
    "review": [{"do": "restore", "key": "none"}],
    "what_if": NOTHING,
    "ruling": lambda s: [REASON | TEXT | {"seat": s.seats[0], "fate": "dies"}],
    "undo": [REASON],
    "clock": NOTHING,
    "cancel_break": [{"place": 0}],
    "clock_control": [REASON],
    "people": NOTHING,
    "seat": [{"notes": "Watch this one"}],
    "prod": NOTHING,
    "warn": [TEXT],
    "replace": [REASON | {"bot": "on"}],
    "change_moderators": MEMBER,
    "hide_post": [REASON],
    "take_over": [REASON],
    "open_room": ROOM,
    "change_room": ROOM,
    "inform": MEMBER,
    "stop_informing": MEMBER,
    "add_partner": MEMBER,
    "remove_partner": MEMBER,
    # Safety
    "complain_of_post": COMPLAINT,
    "complain_of_comment": COMPLAINT,
    "complain_of_seat": COMPLAINT,
    "complain_of_profile": COMPLAINT,
    "complain_of_member": COMPLAINT,
    "admin_complaint": [{"do": "dismiss"}, TEXT | {"do": "warn"}, REASON | {"do": "ban"}],
    "admin_warn": [TEXT | {"seen": 0}],
    # Ratings
    "hide_rating": [{"hidden": "yes"}, {"hidden": "no"}],
    "admin_hide_rating": NOTHING,
    "admin_ratings": [{"name": "Summer"}],
    "admin_season": [{"name": "Summer"}],
    "rebuild_ratings": NOTHING,
    # The studio
    "studio": NOTHING,
    "studio_import": NOTHING,
    "studio_add": NOTHING,
    "studio_edit": NOTHING,
    "studio_delete_part": NOTHING,
    "studio_borrow": NOTHING,
    "studio_recipes": NOTHING,
    "studio_try": NOTHING,
    "studio_review": REVIEWING,
    "studio_forget": NOTHING,
    "studio_withdraw": NOTHING,
    "studio_text": NOTHING,
    "studio_delete": NOTHING,
    "studio_version": NOTHING,
    "studio_publish": NOTHING,
    "studio_balance": NOTHING,
    "studio_cancel_run": NOTHING,
    # The API: these go as JSON, with the viewer's token
    "api-root": NOTHING,
    "api_posts": lambda s: [{"text": each["text"], "idempotency_key": "a"} for each in drafts(s)],
    "api_reactions": [{"emoji": "👍"}, {"emoji": "👍", "take_back": True}],
    "api_vote": api_ballots,
    "api_order": api_orders,
    "api_withdraw": lambda s: [{"actor": seat, "ability": s.kill} for seat in s.seats],
    # Accounts
    "api_tokens": [{"name": "A bot", "password": "not her password"}],
    "revoke_token": [{"token": "no-such-token"}],
    "export_data": NOTHING,
    "delete_account": [{"password": "not her password"}],
    "account_login": [{"login": "Ada", "password": "not her password"}],
    "mfa_authenticate": [{"code": "000000"}],
    "account_security": [{"end": "others"}],
    "two_step": [{"do": "start", "password": "not her password"}],
    "two_step_app": [{"code": "000000"}],
    "provider_start": NOTHING,
    "provider_confirm": NOTHING,
    "provider_callback": NOTHING,
    "provider_register": [{"username": "Ada"}],
    "provider_link": [{"password": "not her password"}],
    "provider_unlink": [{"password": "not her password"}],
    "account_logout": NOTHING,
    "account_signup": [{"username": "Ada"}],
    "account_email": NOTHING,
    "account_change_password": NOTHING,
    "account_reset_password": NOTHING,
    "profile_edit": NOTHING,
    "invitation": NOTHING,
    "first_admin": NOTHING,
    "recover": NOTHING,
    "notices": [{"count": 1}],
    "notice_settings": NOTHING,
    "add_device": NOTHING,
    "renew_device": NOTHING,
    "remove_device": NOTHING,
    "change_calendar": [{"change": "new"}],
    "unsubscribe": NOTHING,
    "admin_home": NOTHING,
    "admin_face": [{"accent": "no colour"}],
    "admin_checklist": NOTHING,
    "admin_invitations": NOTHING,
    "admin_withdraw": NOTHING,
    "admin_members": NOTHING,
    "admin_member": NOTHING,
    "admin_role": NOTHING,
    "admin_ban": [REASON],
    "admin_recovery": NOTHING,
}
