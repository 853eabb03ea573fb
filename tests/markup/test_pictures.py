import pytest

from games.markup import PostError, parse, picture_text, quote

NAME = f"{'a' * 20}-640x480"


def read(text):
    return parse(text, {"1": "Bram"}, album="/album/")


def test_an_upload_is_shown_with_its_description_and_size():
    parsed = read(picture_text(NAME, 'A *map* of [the] "vote"'))

    assert parsed.pictures == (NAME,)
    for part in (f'src="/album/{NAME}.webp"', 'width="640" height="480"'):
        assert part in parsed.html
    assert 'alt="A *map* of [the] &quot;vote&quot;"' in parsed.html


@pytest.mark.parametrize(
    "text",
    [
        "![x](https://example.org/a.png)",
        "![x](//example.org/a.png)",
        "[img]https://example.org/a.png[/img]",
        "<img src=x>",
        f"![x](picture:../{NAME})",
        f"`![x](picture:{NAME})`",
    ],
)
def test_nothing_else_is_loaded(text):
    assert "<img" not in read(text).html


def test_a_description_is_no_vote_but_is_its_authors_words():
    parsed = read(f"**![vote Bram](picture:{NAME})**")

    assert (parsed.option, parsed.plain) == (None, "vote Bram")


def test_a_quote_carries_the_picture():
    assert read(quote("Bram", 3, picture_text(NAME))).pictures == (NAME,)


def test_a_post_holds_ten_pictures():
    assert len(read(picture_text(NAME) * 10).pictures) == 10
    with pytest.raises(PostError, match="at most 10 pictures"):
        read(picture_text(NAME) * 11)
