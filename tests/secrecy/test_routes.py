"""No route can stay out of the secrecy test."""

import pytest
from django.http import HttpResponse
from django.urls import path

from tests.secrecy import samples
from tests.secrecy.routes import SAMPLES, routes
from tests.secrecy.starcraft import starcraft
from tests.secrecy.worlds import World, assert_none


@pytest.fixture
def scene(clock):
    """Of an administrator who moderates, and so is turned away by no guard."""
    return World(clock).until(starcraft, "dusk").scene("mod")


def unsampled(scene, found):
    for route in found:
        try:
            address = route.addresses(scene)[0]
        except AssertionError as missing:
            yield str(missing)
            continue
        if not route.forms(scene) and scene.ask("POST", address).status != 405:
            yield f"{route} takes a POST, and has no sample: add one to POSTS in {SAMPLES}."


def test_every_route_has_values_and_every_post_a_sample(scene):
    assert_none(list(unsampled(scene, routes())))


def test_the_api_is_asked_with_a_token_that_works(scene):
    replies = scene.sweep(lambda route, method: route.name.startswith("api_") and method == "GET")
    answered = {each.address.rpartition("/")[2] for each in replies.values() if each.status == 200}
    assert answered >= {"games", scene.slug, "posts", "count", "perspective"}


def test_no_sample_is_for_a_route_that_has_gone():
    named = {*samples.QUERIES, *samples.POSTS}
    named |= {key.rpartition(".")[0] for key in samples.VALUES if "." in key}
    assert named <= {route.name for route in routes()}


def test_a_new_route_is_told_what_it_lacks(scene, settings):
    def view(request, **parameters):
        return HttpResponse()

    class NewRoutes:
        urlpatterns = [path("a/<int:novelty>/", view, name="a"), path("b/", view, name="b")]

    settings.ROOT_URLCONF = NewRoutes
    values, form = unsampled(scene, routes())
    assert f"<novelty>: add to VALUES in {SAMPLES}" in values
    assert f"add one to POSTS in {SAMPLES}" in form
