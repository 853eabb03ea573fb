from collections import Counter
from functools import cache
from typing import Any

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

from games import setups


def count_ended_games(apps: Any, schema_editor: Any) -> None:
    """Note of each what `services.afterwards.ending` now does as a game ends."""

    def rows(model: str) -> Any:
        return apps.get_model("games", model).objects.using(schema_editor.connection.alias)

    @cache
    def own_switches(digest: str, cast: str) -> set[str]:
        source = rows("FrozenSetup").get(pk=digest).source
        return set(setups.load_frozen(source).casts[cast].switches)

    ended = rows("Game").filter(status__in=["ended", "abandoned"])
    for game in ended.order_by("pk").iterator(50):
        state, seats = game.stored_state, rows("Seat").filter(game=game)
        modkilled = [int(seat["id"]) for seat in state["seats"] if seat.get("modkilled")]
        seats.filter(number__in=modkilled).update(modkilled=True)
        is_public = game.visibility == "public" and game.pace != "practice"
        if game.status != "ended" or not is_public or "records" not in game.options:
            continue
        switches = set(game.switches)
        added = switches and switches - own_switches(game.frozen_setup_id, game.cast_plan)
        has_bots = seats.filter(is_bot=True).exists()
        tally, _is_new = rows("WinTally").get_or_create(
            setup_key=game.setup_key,
            frozen_setup_id=game.frozen_setup_id,
            cast_plan=game.cast_plan,
            players=len(state["seats"]),
            is_standard=not (has_bots or added or game.edited_cast is not None),
        )
        tally.games += 1
        tally.wins = Counter(tally.wins) + Counter(state["ending"].get("teams") or ["draw"])
        tally.save()


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0017_themes"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="seat",
            name="modkilled",
            field=models.BooleanField(default=False),
        ),
        migrations.CreateModel(
            name="Avoidance",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField()),
                (
                    "avoided",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("user", "avoided"), name="avoided_once")
                ],
            },
        ),
        migrations.CreateModel(
            name="AwardVote",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("award", models.CharField(max_length=16)),
                (
                    "seat",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.seat",
                    ),
                ),
                (
                    "voter",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.tenure",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("voter", "award"), name="one_award_vote")
                ],
            },
        ),
        migrations.CreateModel(
            name="RefusedSignup",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("reason", models.TextField(blank=True)),
                ("at", models.DateTimeField()),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="refused",
                        to="games.game",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("game", "user"), name="refused_once")
                ],
            },
        ),
        migrations.CreateModel(
            name="WinTally",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("setup_key", models.CharField(max_length=80)),
                ("cast_plan", models.CharField(max_length=80)),
                ("players", models.PositiveSmallIntegerField()),
                ("is_standard", models.BooleanField()),
                ("games", models.PositiveIntegerField(default=0)),
                ("wins", models.JSONField(default=dict)),
                (
                    "frozen_setup",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.frozensetup",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("setup_key", "frozen_setup", "cast_plan", "players", "is_standard"),
                        name="one_win_tally",
                    )
                ],
            },
        ),
        migrations.RunPython(count_ended_games, migrations.RunPython.noop),
    ]
