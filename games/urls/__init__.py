from django.urls import URLPattern, URLResolver, include, path

from games.live import polls
from games.urls import afterwards, customs, filling, notices, study, theme, thread
from games.views.clock import controls
from games.views.hosting import (
    avoiding,
    casting,
    discussions,
    game_form,
    home,
    practising,
    reference,
    refusals,
    signups,
)
from games.views.moderating import overview, people, queue, review, rulings, staffing, what_if
from games.views.play import absence, game_pages, moves
from games.views.thread import writing

# Routes that exist for the game thread, and again under /c/HANDLE/ for each private channel.
channel = [
    path("", game_pages.game, name="game"),
    path("live/", polls.poll, name="live"),
    path("read/", writing.mark_read, name="mark_read"),
    path("posts/<int:post>/", game_pages.permalink, name="post"),
    path("posts/<int:post>/history/", game_pages.revisions, name="revisions"),
    path("posts/<int:post>/report/", writing.flag, name="report_post"),
    path("posts/<int:post>/hide/", people.hide, name="hide_post"),
    *thread.channel,
    *study.channel,
]

dashboard = [
    path("", overview.dashboard, name="dashboard"),
    path("live/", overview.live, name="dashboard_live"),
    path("queue/", queue.handle, name="handle"),
    path("review/", review.review, name="review"),
    path("what-if/", what_if.try_orders, name="what_if"),
    path("rulings/", rulings.choose, name="rulings"),
    path("rulings/<slug:kind>/", rulings.rule, name="ruling"),
    path("undo/", rulings.undo_close, name="undo"),
    path("clock/", controls.timetable, name="clock"),
    path("clock/cancel-break/", controls.cancel_break, name="cancel_break"),
    path("clock/<slug:action>/", controls.control, name="clock_control"),
    path("people/", people.people_page, name="people"),
    path("seats/<int:seat>/", people.seat_page, name="seat"),
    path("seats/<int:seat>/prod/", people.prod, name="prod"),
    path("seats/<int:seat>/warn/", people.warn, name="warn"),
    path("seats/<int:seat>/replace/", people.replace, name="replace"),
    path("moderators/", staffing.moderators, name="moderators"),
    path("moderators/<slug:action>/", staffing.change, name="change_moderators"),
    *customs.dashboard,
]

game: list[URLPattern | URLResolver] = [
    *channel,
    path("c/<slug:handle>/", include(channel)),
    path("rules/", game_pages.rules, name="rules"),
    path("profiles/", game_pages.profiles, name="profiles"),
    path("avatars/<int:seat>/", game_pages.seat_avatar, name="seat_avatar"),
    path("log/", game_pages.moderators_log, name="log"),
    path("join/", signups.join, name="join"),
    path("join/anyway/", avoiding.join_anyway, name="join_anyway"),
    path("refuse/", refusals.refuse, name="refuse"),
    path("leave/", signups.leave, name="leave"),
    path("signups/", signups.manage, name="manage_signups"),
    path("share/", signups.share, name="share_seat"),
    path("share/answer/", signups.answer_partner, name="answer_partner"),
    path("signup-thread/", discussions.signup_thread, name="signup_thread"),
    path("review/", discussions.cast_review, name="cast_review"),
    path("draft/", casting.draft, name="draft"),
    path("roll/", casting.roll, name="roll_cast"),
    path("call-off/", signups.call_off, name="call_off"),
    path("settings/", game_form.change, name="change_game"),
    path("extend/", controls.extend, name="extend"),
    path("order/", moves.order, name="order"),
    path("withdraw/", moves.withdraw, name="withdraw"),
    path("vote/", moves.vote, name="vote"),
    path("ready/", moves.ready, name="ready"),
    path("confirm/", moves.confirm_role, name="confirm_role"),
    path("graveyard/", moves.graveyard, name="graveyard"),
    path("quit/", practising.quit_practice, name="quit_practice"),
    path("absence/", absence.for_a_day, name="absence"),
    path("replace-me/", absence.for_good, name="ask_to_leave"),
    path("catch-up/", moves.catching_up, name="catch_up"),
    path("dashboard/", include(dashboard)),
    *afterwards.game,
    *study.game,
    *customs.game,
    *notices.game,
    *filling.game,
    path("theme/", include(theme.game)),
]

ROLES, MODIFIERS = {"table": "roles"}, {"table": "overlays"}
setup = [
    path("", home.setup_rules, name="setup_rules"),
    path("practice/", practising.practice, name="practice"),
    path("roles/", reference.index, name="setup_roles"),
    path("roles/<str:part>/", reference.article, ROLES, name="setup_role"),
    path("roles/<str:part>/try/", reference.try_it, ROLES, name="try_role"),
    path("modifiers/<str:part>/", reference.article, MODIFIERS, name="setup_modifier"),
    path("modifiers/<str:part>/try/", reference.try_it, MODIFIERS, name="try_modifier"),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("practice/", practising.options, name="practice_options"),
    path("setups/", home.setups, name="setups"),
    path("setups/<slug:key>/", include(setup)),
    path("games/new/", game_form.choose_setup, name="choose_setup"),
    path("games/new/<slug:key>/", game_form.create, name="create_game"),
    path("games/<slug:slug>/", include(game)),
    path("invitations/<slug:token>/", signups.invitation, name="game_invitation"),
    path("accounts/avoid-list/", avoiding.avoid_list, name="avoid_list"),
    path("moderate/", queue.needs_me, name="needs_me"),
    path("admin/games/", staffing.all_games, name="admin_games"),
    path("admin/games/<slug:slug>/", staffing.take_over, name="take_over"),
    *afterwards.site,
    *thread.site,
    *notices.site,
    *filling.site,
]
