"""A member reports a post, a profile or a member."""

import io
import json
import zipfile

from games.safety.models import Complaint
from games.services import limits
from mafia_site.accounts import avatars, deletion
from mafia_site.accounts.models import User
from tests.afterwards.endings import end
from tests.safety.reporting import (
    administrator,
    inbox,
    page_of,
    reads,
    reports,
    reports_post,
    says,
    sends,
    waiting,
)
from tests.table import Member, open_signups


def exported(member):
    with zipfile.ZipFile(io.BytesIO(member.client.post("/accounts/data/export/").getvalue())) as f:
        return {name: json.loads(f.read(name)) for name in f.namelist() if name.endswith(".json")}


def test_every_member_who_can_read_a_post_is_offered_the_way_to_report_it(day_one):
    address = f"posts/{says(day_one.hyb, 'Fools')}/"

    assert f"{address}complain/" in day_one.member("Nell").get().text
    assert f"{address}complain/" in day_one.mod.get().text
    assert f"{address}complain/" in day_one.ghost.get(f"{address}report/").text
    assert "complain/" not in day_one.hyb.get().text + day_one.member().get().text


def test_a_post_that_one_cannot_read_cannot_be_reported(night_one):
    number, hive = says(night_one.cere, "Psst", "Hive"), night_one.cere.channel("Hive")

    assert night_one.medic.get(f"{hive}posts/{number}/complain/").status_code == 404


def test_a_post_is_kept_as_it_was_when_reported(day_one):
    root, number = administrator(), says(day_one.hyb, "You are all <b>fools</b>")
    reports_post(day_one.ghost, number)
    day_one.hyb.submits(f"posts/{number}/edit/", text="Good morning")

    assert "You are all &lt;b&gt;fools" in root.client.get(waiting(root)[0]).text


def test_a_sign_up_comment_can_be_reported_and_taken_down(clock, root):
    table = open_signups(clock)
    ada, rex = table.member("Ada"), table.member("Rex")
    rex.submits("signup-thread/", text="Keep Ada out")
    assert "signup-thread/1/complain/" in ada.get().text
    assert "complain/" not in rex.get().text

    ada.submits("signup-thread/1/complain/", reason="abuse")
    [case] = waiting(root)
    sends(root, case, do="warn", text="Be kind", clears="on")

    assert "Keep Ada out" not in ada.sees()
    assert "Keep Ada out" in reads(root, case)
    assert f"{table.url}signup-thread/" in root.client.get(case).text
    assert ada.get("signup-thread/1/complain/").status_code == 404


def test_a_reporter_is_told_when_the_member_whom_they_reported_leaves(root, ada, bram):
    reports(ada, bram)
    deletion.delete(bram.user)

    assert inbox(ada) == ["Bram has deleted their account, so your report of them is closed."]


def test_a_profile_is_kept_as_it_was_when_reported(root, ada, bram):
    reports(ada, bram, "profile/")
    User.objects.filter(pk=bram.user.pk).update(motto="Peace")

    assert "Motto: A vile motto" in reads(root, waiting(root)[0])


def test_a_reported_avatar_can_be_seen_after_it_is_taken_down(root, ada, bram):
    picture = avatars.Avatar(b"An offensive picture", [])
    avatars.store(picture)
    User.objects.filter(pk=bram.user.pk).update(avatar=picture.filename)
    reports(ada, bram, "profile/")
    [case] = waiting(root)

    sends(root, case, do="clear")

    assert root.client.get(f"{case}avatar/").content == picture.content
    assert ada.client.get(f"/avatars/{picture.filename}").status_code == 404


def test_the_same_thing_is_reported_once_until_it_changes(root, ada, bram):
    reports(ada, bram, "profile/")
    assert "reported this already" in reports(ada, bram, "profile/")

    sends(root, waiting(root)[0], do="dismiss")
    assert "reported this already" in reports(ada, bram, "profile/")

    User.objects.filter(pk=bram.user.pk).update(motto="Viler still")
    assert "Your report is sent" in reports(ada, bram, "profile/")


def test_a_bad_report_is_refused_with_the_cause_and_keeps_its_words(ada, bram):
    assert "Choose a reason" in (page := reports(ada, bram, reason="", words="My long tale"))
    assert "My long tale" in page
    assert "what happened" in reports(ada, bram, words=" \r\n")
    assert "the limit is 2000" in reports(ada, bram, words="x" * 2001)
    assert "cannot report yourself" in reports(ada, ada)
    assert not Complaint.objects.exists()


def test_reports_are_limited(ada, bram):
    made = (
        Complaint(reporter=ada.user, subject=str(n)) for n in range(limits.COMPLAINTS_A_DAY.most)
    )
    Complaint.objects.bulk_create(made)

    assert "20 reports to the administrators a day" in reports(ada, bram)


def test_moderators_get_a_report_at_once_without_the_reporters_name(night_one):
    number = says(night_one.cere, "A threat", "Hive")

    told = reports_post(night_one.inf, number, "Hive", words="It scared me")

    assert "moderators get your report at once" in told
    assert "the whole report is sealed" in told
    assert "A post by Cere: Harassment or threats It scared me" in night_one.mod.sees("dashboard/")
    assert night_one.game.queue.get().raised_by is None


def test_a_report_that_moderators_dismiss_leaves_no_trace_for_the_accused(day_one):
    reports_post(day_one.ghost, says(day_one.hyb, "Fools"))
    day_one.mod.submits("dashboard/queue/", item=day_one.game.queue.get().number, do="dismiss")

    assert (day_one.game.queue.get().settled_at is None, day_one.game.log.count()) == (False, 0)


def test_a_report_about_a_moderator_is_kept_from_the_moderators(day_one):
    told = reports_post(day_one.ghost, says(day_one.mod, "Idiots"))

    assert "No moderator gets your report" in told
    assert not day_one.game.queue.exists()


def test_a_reporter_can_call_for_an_administrator_who_is_free_to_step_in(night_one):
    root, number = administrator(), says(night_one.cere, "A threat", "Hive")
    User.objects.filter(pk=night_one.medic.user.pk).update(is_staff=True)
    before = inbox(night_one.medic)

    reports_post(night_one.inf, number, "Hive", calls="on")

    assert inbox(root) == ["A member asks for an administrator to step into The long night."]
    assert inbox(night_one.medic) == before


def test_a_player_must_say_whether_a_report_touches_on_their_game(night_one):
    assert "Say whether it touches on a game" in reports(night_one.inf, night_one.cere)


def test_a_game_that_one_has_no_part_in_is_not_taken_for_none(night_one):
    told = reports(Member("Nell"), night_one.cere, game=night_one.slug)

    assert "Choose again" in told
    assert not Complaint.objects.exists()


def test_an_export_has_ones_own_reports_and_warnings_and_nothing_of_a_reporter(root, ada, bram):
    reports(ada, bram, words="Ada's tale")
    sends(root, waiting(root)[0], do="warn", text="Be civil")
    sent, warned = exported(ada), exported(bram)

    assert [each["words"] for each in sent["reports.json"]] == ["Ada's tale"]
    assert [each["text"] for each in warned["warnings.json"]] == ["Be civil"]
    assert "Ada" not in str(warned)


def test_a_report_outlives_its_reporter_and_a_profiles_goes_with_its_owner(root, ada, bram):
    reports(ada, bram, "profile/")
    sends(root, f"{page_of(bram)}warn/", text="Be civil", seen=0)

    deletion.delete(ada.user)
    assert "A vile motto" in reads(root, waiting(root)[0])
    deletion.delete(bram.user)
    assert waiting(root) == []


def test_a_post_can_be_reported_after_the_game(day_one):
    root, number = administrator(), says(day_one.hyb, "Fools")

    assert "can read your report at once" in reports_post(end(day_one, "zerg").ghost, number)
    assert "Reported by Ghost" in reads(root, waiting(root)[0])
