import re

from mafia_site.accounts import notices


def test_a_member_sees_their_own_notices_as_text(ada, root, as_ada):
    notices.notify(ada, "<b>Night 1</b> has begun.", "/games/mar-sara/")
    notices.notify(root, "You are the Ghost.")
    page = as_ada.get("/notices/").text

    assert '<a href="/games/mar-sara/">&lt;b&gt;Night 1&lt;/b&gt; has begun.</a>' in page
    assert 'class="unread-count">1<' in page
    assert "Ghost" not in page


def test_marking_as_read_spares_a_notice_that_came_after_the_page(ada, root, as_ada):
    notices.notify(root, "Someone else's.")
    notices.notify(ada, "Dusk.")
    count = re.search(r'name="count" value="(\d+)"', as_ada.get("/notices/").text)[1]
    notices.notify(ada, "Dawn.")

    as_ada.post("/notices/", {"count": count})

    assert [notice.text for notice in ada.notices.filter(read=False)] == ["Dawn."]
    assert notices.unread_count(root) == 1


def test_old_notices_are_a_page_away(ada, as_ada):
    for number in range(51):
        notices.notify(ada, f"Notice {number}.")

    assert "Notice 0." not in as_ada.get("/notices/").text
    assert "Notice 0." in as_ada.get("/notices/?page=2").text
