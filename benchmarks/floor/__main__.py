"""The `mafia-site` command, on a site that has the floor as one more route."""

from mafia_site import cli, settings

settings.ROOT_URLCONF = "benchmarks.floor.urls"
cli.main()
