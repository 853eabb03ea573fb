"""Make a new game from a finished one."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from django.db import transaction
from django.utils import timezone

from games.access import Viewer
from games.models import Game, Picture
from games.selectors.theme import characters
from games.selectors.theme.pictures import SHELF
from games.selectors.thread.pictures import file_of
from games.services import limits
from games.services.hosting import new_games
from mafia_site.embedded import data_folder


def may_invite(old: Game) -> bool:
    return limits.INVITATIONS_TO_RETURN.has_room(Game.objects.filter(invites_from=old))


@transaction.atomic
def run_again(
    viewer: Viewer, settings: Mapping[str, Any], *, new_series: str, invites: bool, themed: bool
) -> str:
    """Create the game, on the old one's frozen setup, and return its URL."""
    old, host = viewer.game, viewer.user
    assert host is not None
    new_games.one_at_a_time(host)
    if made := new_games.made_already(host, settings):
        return made.url
    if invites:
        limits.INVITATIONS_TO_RETURN.require_room(Game.objects.filter(invites_from=old))
        settings = {**settings, "invites_from_id": old.pk}
    if themed:
        settings = {**settings, "is_themed": True, "flips_characters": old.flips_characters}
    new = new_games.make(host, old.setup_key, old.frozen_setup.source, settings, new_series)
    if themed:
        _copy_the_theme(old, new)
    return new.url


def _copy_the_theme(old: Game, new: Game) -> None:
    """Characters belong to places in the cast, so they go to whoever is dealt those anew."""
    albums = characters.album(old), characters.album(new)
    for story in old.stories.all():
        story.pk, story.game, story.html = None, new, story.html.replace(*albums)
        story.save()
    for each in old.characters.all():
        each.pk, each.game = None, new
        each.html, each.claim_html = each.html.replace(*albums), each.claim_html.replace(*albums)
        each.save()
    names = list(old.pictures.filter(channel=SHELF).values_list("name", flat=True))
    if names:
        month = limits.recent(30 * limits.DAY)
        used = Picture.objects.filter(month, author=new.host).count()
        limits.PICTURES_A_MONTH.require_below(used + len(names) - 1)
    Picture.objects.bulk_create(
        Picture(game=new, channel=SHELF, name=name, author=new.host, at=timezone.now())
        for name in names
    )
    transaction.on_commit(partial(_copy_files, old, new, names))


def _copy_files(old: Game, new: Game, names: list[str]) -> None:
    for name in names:
        for playing in (False, True):
            if (file := file_of(old, name, playing=playing)).is_file():
                data_folder.write_once(file_of(new, name, playing=playing), file.read_bytes())
