"""The rules on imports that import-linter, which can only forbid by name, cannot state."""

import sys

import grimp
import pytest


@pytest.fixture(scope="module")
def graph():
    return grimp.build_graph("games", "mafia_site", include_external_packages=True, cache_dir=None)


def test_the_engine_imports_only_the_standard_library(graph):
    needed = graph.find_upstream_modules("games.engine", as_package=True)

    assert needed
    assert needed - sys.stdlib_module_names == set()
