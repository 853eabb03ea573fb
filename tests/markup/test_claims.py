import pytest

from games.markup import find_claims, parse

PHRASES = ["I checked", "100%", "I can't say", "я проверил", "我查过", " "]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Well, i  CHECKED.", ("I checked",)),
        ("I\nchecked, 100% sure", ("I checked", "100%")),
        ("１００ ％", ("100%",)),
        ("100%sure", ("100%",)),
        ("why, I can’t say", ("I can't say",)),
        ("Я ПРОВЕРИЛ его", ("я проверил",)),
        ("昨天我查过他", ("我查过",)),
        ("I che\u200bcked", ("I checked",)),
        ("Naomi checked 1100% of it; I checkedout 100", ()),
    ],
)
def test_m25_a_listed_phrase_is_found_however_it_is_typed(text, found):
    assert find_claims(text, PHRASES) == found


def test_m25_formatting_hides_no_claim_and_quoting_one_is_none():
    post = parse("> 100%\n\nI **check**ed", {})
    assert find_claims(post.plain, PHRASES) == ("I checked",)
