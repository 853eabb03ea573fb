import struct
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image, ImageSequence

from mafia_site import image_decoder, images
from tests.table import words
from tests.thread.test_pictures import address, uploads
from tests.thread.thread import gif, in_the_box, last_post


def served(member, text, query=""):
    return member.client.get(address(member.table, text) + query)


def opened(response):
    return Image.open(BytesIO(response.content))


def test_an_animation_is_still_until_it_is_played(night_one):
    text = uploads(night_one.ghost, gif())["text"]
    night_one.ghost.posts(text)

    assert f'href="{address(night_one, text)}?play"' in night_one.medic.get().text
    still, playing = (served(night_one.medic, text, query) for query in ("", "?play"))
    assert (opened(still).n_frames, opened(playing).n_frames) == (1, 3)
    assert still["ETag"] != playing["ETag"]


@pytest.mark.parametrize("kind", ["GIF", "WEBP"])
def test_an_animation_keeps_its_timing_and_is_shrunk(night_one, kind):
    file = gif(size=(1280, 20), kind=kind, duration=[10, 50, 700], loop=0, comment="telltale")
    text = uploads(night_one.ghost, file)["text"]

    reply = served(night_one.ghost, text, "?play")

    frames = ImageSequence.all_frames(opened(reply))
    assert [frame.info["duration"] for frame in frames] == [100, 50, 700]
    assert frames[0].size == opened(served(night_one.ghost, text)).size == (640, 10)
    assert b"telltale" not in reply.content


def test_a_gif_of_one_frame_is_an_ordinary_picture(night_one):
    assert uploads(night_one.ghost, gif(frames=1, size=(900, 9)))["text"].endswith("-900x9)")


def test_an_animation_is_hidden_with_its_post(night_one):
    text = uploads(night_one.ghost, gif())["text"]
    night_one.ghost.posts(text)

    night_one.mod.submits(f"posts/{last_post(night_one).number}/hide/", reason="A role card")

    assert served(night_one.medic, text, "?play").status_code == 404


def test_an_animation_that_no_post_has_shown_is_dropped_whole(night_one, clock, tmp_path):
    uploads(night_one.ghost, gif())
    assert len(list(tmp_path.rglob("*.webp"))) == 2

    clock.run(days=90)

    assert list(tmp_path.rglob("*.webp")) == []


@pytest.mark.slow
def test_an_animation_past_a_limit_says_which_and_keeps_the_text(night_one):
    small = gif(frames=20, size=(4, 4)).read()
    for content, reason in [
        (gif(frames=301, size=(4, 4)).read(), "limit of 300 frames"),
        (small[:6] + struct.pack("<HH", 2000, 2000) + small[10:], "add up to over 50 megapixels"),
        (small[:6] + struct.pack("<HH", 60_000, 60_000) + small[10:], "limit of 50 megapixels"),
        (gif(size=(400, 400)).read()[:-200], "damaged or incomplete"),
    ]:
        file = SimpleUploadedFile("a.gif", content)
        page = night_one.ghost.submits("send/", text="Look", picture=file)
        assert reason in words(page)
        assert in_the_box(page) == "Look"
    assert "text" in uploads(night_one.ghost, gif(frames=300, size=(4, 4)))


@pytest.mark.slow
def test_an_animation_too_heavy_for_its_readers_is_refused(night_one):
    frames = [Image.effect_noise((640, 640), 200).convert("1") for _ in range(30)]
    file = BytesIO()
    frames[0].save(file, "GIF", save_all=True, append_images=frames[1:])

    refusal = uploads(night_one.ghost, SimpleUploadedFile("a.gif", file.getvalue()))["error"]

    assert f"over {image_decoder.ANIMATION_MEGABYTES} MB even when compressed" in refusal


@pytest.mark.parametrize("shape", ["square", "whole"])
def test_a_portrait_stays_still(shape):
    assert Image.open(BytesIO(images.webp(gif(frames=301), 1, 256, shape))).n_frames == 1
