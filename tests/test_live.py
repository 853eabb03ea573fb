from games import live
from tests.table import HTMX


def token(member):
    return live.token(member.table.game, member.viewer.audience)


def is_quiet(signed):
    live._pulses.cache_clear()
    return live.is_quiet(signed)


def test_a_public_post_wakes_every_page(night_one):
    tokens = [token(each) for each in (night_one.medic, night_one.member(), night_one.mod)]
    assert all(map(is_quiet, tokens))

    night_one.ghost.posts("Good evening")

    assert not any(map(is_quiet, tokens))


def test_a_secret_order_wakes_only_those_who_may_see_it(night_one):
    watchers = {**night_one.players, "Mod": night_one.mod, "Visitor": night_one.member()}
    tokens = {name: token(each) for name, each in watchers.items()}

    night_one.cere.orders("attack", night_one.marine, actor=night_one.inf)

    assert {name for name in tokens if not is_quiet(tokens[name])} == {"Cere", "Inf", "Mod"}


def test_a_forged_token_gets_no_answer(night_one):
    slug, _audience, rest = token(night_one.medic).split(".")

    assert not is_quiet(f"{slug}.mods.{rest}")


def test_a_quiet_poll_never_reaches_django(night_one):
    live._pulses.cache_clear()
    replies = []
    application = live.quiet_polls(lambda _environ, _respond: [b"Django"])
    environ = {"REQUEST_METHOD": "GET", "HTTP_HX_REQUEST": "true"}

    def poll(signed):
        asked = {**environ, "QUERY_STRING": f"pulse={signed}"}
        return application(asked, lambda status, _headers: replies.append(status))

    assert poll(token(night_one.medic)) == []
    assert replies == ["204 No Content"]
    assert poll("nonsense") == [b"Django"]


def test_a_poll_after_the_sign_in_expired_leads_to_the_sign_in_page(night_one):
    asked = {"audience": night_one.medic.key, "started": "yes", "member": "yes"}

    reply = night_one.member().client.get(f"{night_one.url}live/", asked, headers=HTMX)

    assert reply.headers["HX-Redirect"].startswith("/accounts/login/")
