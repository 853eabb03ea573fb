"""Every route in the URLconf, and the requests that `samples.py` makes of it."""

import inspect
import re
from dataclasses import dataclass
from itertools import product

from django.urls import URLResolver, get_resolver

from tests.secrecy import samples

PARAMETER = re.compile(r"<(?:\w+:)?(\w+)>")
GUARDS = re.compile(r"access\.(moderator|any_moderator|insider|host)\(")
API = "/api/"
SAMPLES = "tests/secrecy/samples.py"


@dataclass(frozen=True)
class Route:
    name: str
    pattern: str
    view: object

    def __str__(self):
        return f"{self.name} ({self.pattern})"

    @property
    def parameters(self):
        return PARAMETER.findall(self.pattern)

    @property
    def is_in_a_game(self):
        return self.pattern.startswith("/games/<slug:slug>/")

    @property
    def is_api(self):
        return self.pattern.startswith(API)

    @property
    def guards(self):
        return set(GUARDS.findall(inspect.getsource(self.view))) if self.is_in_a_game else set()

    @property
    def is_for_moderators(self):
        """By its address, its module or its guard: a route that forgets one is still found."""
        return self.is_in_a_game and (
            "/dashboard/" in self.pattern
            or ".moderating." in self.view.__module__
            or bool(self.guards)
        )

    def values(self, parameter, scene):
        for key in (f"{self.name}.{parameter}", parameter):
            if key in samples.VALUES:
                return _filled(samples.VALUES[key], scene)
        raise AssertionError(f"{self} has no values for <{parameter}>: add to VALUES in {SAMPLES}.")

    def addresses(self, scene, *, whole=False):
        """Short of `whole`, only the first parameter with several values takes them all."""
        choices = [self.values(name, scene) for name in self.parameters]
        if not whole:
            varied = next((each for each in choices if len(each) > 1), None)
            choices = [each if each is varied else each[:1] for each in choices]
        template = PARAMETER.sub("{}", self.pattern)
        return [template.format(*values) for values in product(*choices)]

    def queries(self, scene):
        return [{}, *_filled(samples.QUERIES.get(self.name, []), scene)]

    def forms(self, scene):
        usual = {"phase": scene.serial} if self.is_api else samples.usual_fields(scene)
        return [usual | form for form in _filled(samples.POSTS.get(self.name, []), scene)]


def _filled(entry, scene):
    return list(entry(scene) if callable(entry) else entry)


def routes(patterns=None, prefix="/"):
    found = []
    for each in get_resolver().url_patterns if patterns is None else patterns:
        pattern = prefix + str(each.pattern)
        if isinstance(each, URLResolver):
            found += routes(each.url_patterns, pattern)
        else:
            assert not re.search(r"[\^$(]", pattern), f"Write {pattern} with path(), not re_path()."
            found.append(Route(each.name or pattern, pattern, each.callback))
    # The API lists an address once for each of its methods.
    return list({(each.name, each.pattern): each for each in found}.values())
