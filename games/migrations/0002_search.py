"""The full-text index of posts, and the indexes that keep a long thread as quick as a short one.

Both databases index `Post.words`, which is already folded, so their locale does not matter.

SQLite drops a table's triggers and hand-made indexes when Django rebuilds it: a later migration
that alters `Post` or `Mention` must make these again.
"""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

INDEXES = {
    "posts_by_seat": "games_post (game_id, channel, seat_id, number)",
    "posts_by_kind": "games_post (game_id, channel, kind, number)",
    "posted_ballots": "games_post (phase_id, seat_id, number) WHERE ballot > ''",
    "mentions_by_seat": "games_mention (seat_id, post_id)",
}
ADD = "INSERT INTO games_post_search (rowid, game, words) VALUES (new.id, new.game_id, new.words);"
REMOVE = """INSERT INTO games_post_search (games_post_search, rowid, game, words)
    VALUES ('delete', old.id, old.game_id, old.words);"""
SQLITE = [
    "CREATE VIRTUAL TABLE games_post_search USING fts5(game, words, content='', tokenize='ascii')",
    f"CREATE TRIGGER post_added AFTER INSERT ON games_post BEGIN {ADD} END",
    f"CREATE TRIGGER post_removed AFTER DELETE ON games_post BEGIN {REMOVE} END",
    f"""CREATE TRIGGER post_edited AFTER UPDATE OF words ON games_post
    WHEN old.words <> new.words BEGIN {REMOVE} {ADD} END""",
]
# Stored, or a plan that passes over the index would work it out for every post.
POSTGRESQL = [
    """ALTER TABLE games_post
    ADD COLUMN search tsvector GENERATED ALWAYS AS (to_tsvector('simple', words)) STORED""",
    "CREATE INDEX games_post_search ON games_post USING gin (search)",
]


def index(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    for statement in SQLITE if editor.connection.vendor == "sqlite" else POSTGRESQL:
        editor.execute(statement, params=None)


def unindex(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    if editor.connection.vendor == "sqlite":
        for trigger in ("post_added", "post_removed", "post_edited"):
            editor.execute(f"DROP TRIGGER {trigger}")
        editor.execute("DROP TABLE games_post_search")
    else:
        editor.execute("ALTER TABLE games_post DROP COLUMN search")


class Migration(migrations.Migration):
    dependencies = [("games", "0001_initial")]

    operations = [
        migrations.RunPython(index, unindex),
        migrations.RunSQL(
            [f"CREATE INDEX {name} ON {columns}" for name, columns in INDEXES.items()],
            [f"DROP INDEX {name}" for name in INDEXES],
        ),
    ]
