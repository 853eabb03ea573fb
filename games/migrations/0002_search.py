"""The full-text index of posts, and the indexes that keep a long thread as quick as a short one.

Both databases index a post's words as `games.selectors.search.fold` spells them.

SQLite drops a table's triggers and hand-made indexes when Django rebuilds it: a later migration
that alters `Post` or `Mention` must make these again.
"""

import re
import unicodedata

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

INDEXES = {
    "posts_by_seat": "games_post (game_id, channel, seat_id, number)",
    "posts_by_kind": "games_post (game_id, channel, kind, number)",
    "posted_ballots": "games_post (phase_id, seat_id, number) WHERE ballot > ''",
    "mentions_by_seat": "games_mention (seat_id, post_id)",
}
STROKED, BARE = "øłđħıς", "oldhiσ"


def _beyond_fts5() -> dict[str, str]:
    """The accented letters that FTS5 leaves as they are: it bares only those built on a to z."""
    found = {}
    for letter in map(chr, [*range(0xC0, 0x500), *range(0x1E00, 0x2000)]):
        base = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", letter.lower()))
        bare = base.translate(str.maketrans(STROKED, BARE))
        if letter.isalpha() and bare != letter.lower() and not base.isascii():
            found[letter] = bare
    return found


def _sqlite_fold(column: str) -> str:
    letters = _beyond_fts5()
    accented, bare = "".join(letters), "".join(letters.values())
    return f"""CASE WHEN {column} NOT GLOB '*[À-ῼ]*' THEN {column} ELSE (
        WITH RECURSIVE folding(step, words) AS (
            SELECT 1, replace(replace({column}, 'ß', 'ss'), 'ẞ', 'ss')
            UNION ALL
            SELECT step + 1,
                replace(words, substr('{accented}', step, 1), substr('{bare}', step, 1))
            FROM folding WHERE step <= {len(letters)}
        ) SELECT words FROM folding WHERE step > {len(letters)}
    ) END"""


def _sqlite() -> list[str]:
    add = f"""INSERT INTO games_post_search (rowid, game, words)
        VALUES (new.id, new.game_id, {_sqlite_fold("new.plain")});"""
    remove = f"""INSERT INTO games_post_search (games_post_search, rowid, game, words)
        VALUES ('delete', old.id, old.game_id, {_sqlite_fold("old.plain")});"""
    return [
        """CREATE VIRTUAL TABLE games_post_search
        USING fts5(game, words, content='', tokenize='unicode61 remove_diacritics 2')""",
        f"""INSERT INTO games_post_search (rowid, game, words)
        SELECT id, game_id, {_sqlite_fold("plain")} FROM games_post""",
        f"CREATE TRIGGER post_added AFTER INSERT ON games_post BEGIN {add} END",
        f"CREATE TRIGGER post_removed AFTER DELETE ON games_post BEGIN {remove} END",
        f"""CREATE TRIGGER post_edited AFTER UPDATE OF plain ON games_post
        WHEN old.plain <> new.plain BEGIN {remove} {add} END""",
    ]


def _postgresql() -> list[str]:
    # ICU's collation knows every script's letters, whatever locale the database was made with.
    # Punctuation goes first, or the parser would keep an address or a path as one word.
    # The words are stored: a plan that passes over the index would work them out for every post.
    return [
        rf"""ALTER TABLE games_post ADD COLUMN words tsvector GENERATED ALWAYS AS (
            to_tsvector('simple', regexp_replace(
                replace(translate(normalize(regexp_replace(
                    normalize(lower(plain COLLATE "und-x-icu"), NFD), '[\u0300-\u036f]', '', 'g'
                ), NFC), '{STROKED}', '{BARE}'), 'ß', 'ss'),
                '[^[:alnum:]]+', ' ', 'g'
            ))
        ) STORED""",
        "CREATE INDEX games_post_search ON games_post USING gin (words)",
    ]


def index(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    for statement in _sqlite() if editor.connection.vendor == "sqlite" else _postgresql():
        editor.execute(statement, params=None)


def unindex(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    if editor.connection.vendor == "sqlite":
        for trigger in ("post_added", "post_removed", "post_edited"):
            editor.execute(f"DROP TRIGGER {trigger}")
        editor.execute("DROP TABLE games_post_search")
    else:
        editor.execute("ALTER TABLE games_post DROP COLUMN words")


class Migration(migrations.Migration):
    dependencies = [("games", "0001_initial")]

    operations = [
        migrations.RunPython(index, unindex),
        migrations.RunSQL(
            [f"CREATE INDEX {name} ON {columns}" for name, columns in INDEXES.items()],
            [f"DROP INDEX {name}" for name in INDEXES],
        ),
    ]
