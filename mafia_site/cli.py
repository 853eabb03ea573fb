"""The `mafia-site` command: every Django command, with hyphens or underscores."""

import gc
import os
import sys
from importlib import import_module
from importlib.metadata import version

import django
from django.conf import settings
from django.core.management import execute_from_command_line
from django.db import OperationalError

from mafia_site import environment
from mafia_site.embedded import data_folder

_HELP = """Usage: mafia-site COMMAND [OPTIONS]

  serve            Run the whole site
  run              Run some of its parts
  migrate          Bring the database up to this version
  backup           Save the site, running or not
  restore          Load a backup into an empty site
  replace-keys     Replace a lost secret-key or push-keys
  admin-link       Print a one-use link for an administrator
  sendtestemail    Try the mail relay
  practice         Start a game against bots
  adjudicate       Play a file of scenarios
  simulate         Let bots play a setup many times
  rebuild-ratings  Work every rating out again

`mafia-site help COMMAND` gives its options, and `mafia-site help --commands` adds Django's own."""


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "mafia_site.settings"
    arguments = sys.argv[1:] or ["help"]
    if arguments in (["--version"], ["version"]):
        print(f"mafia-site {version('mafia-site')}")
        return
    if arguments in (["help"], ["--help"], ["-h"]):
        print(_HELP)
        return
    place = 1 if arguments[0] == "help" and arguments[1:] else 0
    if not arguments[place].startswith("-"):
        arguments[place] = arguments[place].replace("-", "_")
    try:
        if arguments[0] == "migrate":
            data_folder.prepare(environment.data_dir())
        if arguments[0] in {"serve", "run"}:
            _load_the_site()
        execute_from_command_line(["mafia-site", *arguments])
    except environment.SetupError as error:
        sys.exit(str(error))
    except OperationalError as error:
        if "--traceback" in arguments:
            raise
        sys.exit(_explain(error))
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:  # as from `| head`. Python would complain again as it flushed.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(141)


def _load_the_site() -> None:
    """Import the site with the garbage collector off, since it would only slow the start."""
    gc.disable()
    django.setup()
    import_module(settings.ROOT_URLCONF)
    gc.freeze()
    gc.set_threshold(20_000)  # At the default 700, collecting takes a tenth of a busy site's time.
    gc.enable()


def _explain(error: OperationalError) -> str:
    cause = str(error).partition("\n")[0]
    if environment.text("DATABASE_URL"):
        return f"PostgreSQL at DATABASE_URL cannot be used: {cause}"
    folder = environment.data_dir()
    if not folder.exists() or cause.startswith("no such table"):
        return f"There is no site in {folder} yet. Run `mafia-site serve`, or set MAFIA_DATA_DIR."
    return f"The database in {folder} cannot be used: {cause}"
