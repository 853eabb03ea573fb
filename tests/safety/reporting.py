"""Report things, and deal with reports, through the pages."""

import re

from tests.table import PASSWORD, Member, words

QUEUE = "/admin/reports/"


def administrator(name="Root"):
    return Member(name, is_staff=True)


def reports_post(member, number, channel=None, reason="abuse", **data):
    path = member.channel(channel) if channel else ""
    return words(member.submits(f"{path}posts/{number}/complain/", reason=reason, **data))


def last_number(member, channel=None):
    key = next(each.key for each in member.viewer.channels if (channel or "thread") in each.name)
    return member.table.game.posts.filter(channel=key).count()


def says(member, text, channel=None):
    """Post, and give the post's number."""
    assert member.posts(text, channel) == ""
    return last_number(member, channel)


def reports(member, other, what="", **data):
    """`what` is "profile/", or nothing for the member themselves."""
    data = {"reason": "abuse", "words": "Unkind", **data}
    return sends(member, f"/members/{other.user.pk}/complain/{what}", **data)


def sends(member, path, **data):
    return words(member.client.post(path, data, follow=True))


def reads(member, path):
    return words(member.client.get(path))


def waiting(admin, **query):
    """The addresses of the reports in their queue."""
    return re.findall(rf'href="({QUEUE}\w+/)"', admin.client.get(QUEUE, query).text)


def page_of(member):
    return f"/admin/members/{member.user.pk}/"


def inbox(member):
    return list(member.user.notices.values_list("text", flat=True))


def signs_in(member):
    return sends(Member(), "/accounts/login/", login=member.name, password=PASSWORD)


def is_banned(member):
    member.user.refresh_from_db()
    return not member.user.is_active
