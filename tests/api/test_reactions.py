import pytest

THREAD = "/channels/thread/posts"


def test_a_reaction_is_given_once_listed_and_taken_back(day_one, tool):
    medic, tech = tool(day_one.medic), tool(day_one.tech)

    def changed(**body):
        return medic.sends(f"{THREAD}/1/reactions", emoji="👍", **body).json()["changed"]

    assert [changed(), changed()] == [True, False]
    by = [{"seat": day_one.medic.key, "name": "Medic"}]
    listed = {"emoji": "👍", "count": 1, "mine": True, "by": by}
    assert medic.reads(THREAD)["posts"][0]["reactions"] == [listed]
    assert tech.reads(THREAD)["posts"][0]["reactions"] == [listed | {"mine": False}]

    assert [changed(take_back=True), changed(take_back=True)] == [True, False]
    assert tech.reads(THREAD)["posts"][0]["reactions"] == []


def test_a_heart_is_the_same_with_or_without_its_variation_selector(day_one, tool):
    medic = tool(day_one.medic)

    replies = [medic.sends(f"{THREAD}/1/reactions", emoji=e) for e in ("\u2764", "\u2764\ufe0f")]

    assert [each.json()["changed"] for each in replies] == [True, False]


@pytest.mark.parametrize(
    ("post", "body", "status", "why"),
    [
        (1, {"emoji": "💯"}, 400, "👍"),
        (1, {"emoji": "\ud83d"}, 400, "emoji"),
        (1, {}, 400, "emoji"),
        (10**30, {"emoji": "👍"}, 400, "post"),
        (99, {"emoji": "👍"}, 404, "nothing here"),
        (1, {"emoji": "👍", "phase": 1}, 409, "Night 1 has ended"),
    ],
)
def test_a_refusal_names_its_cause(day_one, tool, post, body, status, why):
    reply = tool(day_one.medic).sends(f"{THREAD}/{post}/reactions", **body)

    assert (reply.status_code, why in reply.json()["detail"]) == (status, True)
