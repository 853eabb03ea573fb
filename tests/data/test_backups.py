import json
import os
import sqlite3
import stat
import threading
from contextlib import closing
from types import SimpleNamespace
from zipfile import ZipFile

import pytest
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor

from mafia_site.accounts.models import Notice, User
from mafia_site.backups import restoring, rows, saving
from mafia_site.environment import SetupError
from mafia_site.serving import locks, safety_copy
from tests.data.mid_play import FIXTURE
from tests.system.running import Site, wait_for


def tables(path):
    with ZipFile(path) as archive:
        named = json.loads(archive.read("manifest.json"))["tables"]
        return {
            name: [
                dict(zip(table["columns"], json.loads(line), strict=True))
                for line in archive.open(f"tables/{name}.jsonl")
            ]
            for name, table in named.items()
        }


def altered(path, change):
    """The fixture, with `change` made to its entries by name."""
    with ZipFile(FIXTURE) as source, ZipFile(path, "w") as out:
        entries = {name: source.read(name) for name in source.namelist()}
        manifest = json.loads(entries["manifest.json"])
        change(entries, manifest)
        for name, content in (entries | {"manifest.json": json.dumps(manifest)}).items():
            out.writestr(name, content)


def elsewhere(act):
    """On a connection of its own. False if it had to wait."""

    def run():
        try:
            act()
        finally:
            connection.close()

    thread = threading.Thread(target=run)
    thread.start()
    thread.join(20)
    return not thread.is_alive()


def test_a_backup_is_of_one_moment_and_no_writer_waits_for_it(folder, tmp_path, monkeypatch):
    ada, dump = User.objects.create_user("Ada"), rows.dump

    def dump_while_the_site_writes(model, out):
        assert elsewhere(lambda: Notice.objects.create(user=ada, text="Meanwhile"))
        return dump(model, out)

    monkeypatch.setattr(rows, "dump", dump_while_the_site_writes)
    saving.save(tmp_path / "site.zip")

    saved = tables(tmp_path / "site.zip")
    assert [row["username"] for row in saved["accounts_user"]] == ["Ada"]
    assert saved["accounts_notice"] == []
    assert Notice.objects.count() == len(saved)
    assert stat.S_IMODE((tmp_path / "site.zip").stat().st_mode) == 0o600


def test_a_backup_waits_for_no_writer_and_holds_nothing_unfinished(folder, tmp_path):
    with transaction.atomic():
        User.objects.create_user("Ada")
        assert elsewhere(lambda: saving.save(tmp_path / "site.zip"))

    assert tables(tmp_path / "site.zip")["accounts_user"] == []


def test_a_backup_replaces_only_a_backup(folder, tmp_path):
    (path := tmp_path / "diary.txt").write_text("Dear diary")
    with pytest.raises(SetupError, match="is not a backup, so it was left alone"):
        saving.save(path)
    assert path.read_text() == "Dear diary"
    with pytest.raises(SetupError, match="No such file or directory"):
        saving.save(tmp_path / "nowhere" / "site.zip")

    path.write_bytes(FIXTURE.read_bytes())
    saving.save(path)
    assert tables(path)["games_game"] == []


def flip_a_bit_of_an_upload(path):
    content = bytearray(FIXTURE.read_bytes())
    content[content.index(b"WEBPVP8") + 20] ^= 1
    path.write_bytes(content)


def reach_outside(entries, manifest):
    entries["uploads/../../escaped"] = b"Hello"
    manifest["files"].append("uploads/../../escaped")


def lose_the_posts(entries, manifest):
    entries["tables/games_post.jsonl"] = b""


BAD_FILES = {
    "missing": (lambda path: None, "cannot be read: No such file"),
    "empty": (lambda path: path.touch(), "not a mafia-site backup"),
    "cut short": (lambda path: path.write_bytes(FIXTURE.read_bytes()[:-99]), "cut short"),
    "another zip": (lambda path: ZipFile(path, "w").close(), "not a mafia-site backup"),
    "a bit flipped": (flip_a_bit_of_an_upload, "is damaged"),
    "a stray path": (lambda path: altered(path, reach_outside), "is damaged"),
    "rows lost": (lambda path: altered(path, lose_the_posts), "is damaged"),
    "a later format": (lambda path: altered(path, lambda _, m: m.update(format=2)), "Upgrade"),
    "a later migration": (
        lambda path: altered(path, lambda _, m: m["migrations"].append(["games", "9999_x"])),
        "Upgrade",
    ),
}


@pytest.mark.parametrize("fault", BAD_FILES)
def test_a_bad_file_is_refused_in_one_line_and_leaves_nothing_behind(folder, tmp_path, fault):
    make, says = BAD_FILES[fault]
    make(tmp_path / "bad.zip")

    with pytest.raises(SetupError, match=says) as refusal:
        restoring.restore(tmp_path / "bad.zip")

    assert "\n" not in str(refusal.value)
    assert not User.objects.exists()
    left = {each.name for each in tmp_path.rglob("*")}
    assert left <= {"bad.zip", "here", "serve.lock"}


def test_a_site_that_has_a_member_is_not_restored_over(folder):
    User.objects.create_user("Ada")
    with pytest.raises(SetupError, match="already holds members or games"):
        restoring.restore(FIXTURE)
    assert User.objects.get().username == "Ada"


def test_a_site_that_is_serving_is_not_restored_over(folder):
    lock = locks.claim(folder)
    with pytest.raises(SetupError, match=r"already running.*Stop it first"):
        restoring.restore(FIXTURE)
    os.close(lock)


@pytest.mark.slow
def test_a_backup_from_before_a_migration_is_migrated_as_it_is_restored(folder, tmp_path):
    def before_tokens(entries, manifest):
        manifest["migrations"].remove(["api", "0001_initial"])
        del manifest["tables"]["api_token"]
        manifest["tables"]["accounts_user"]["last_key"] = 500  # its holder has since left

    altered(tmp_path / "old.zip", before_tokens)
    restoring.restore(tmp_path / "old.zip")

    executor = MigrationExecutor(connection)
    assert executor.migration_plan(executor.loader.graph.leaf_nodes()) == []
    assert User.objects.create_user("Newcomer").pk == 501


@pytest.mark.slow
def test_a_site_moves_from_sqlite_to_postgresql_whole(tmp_path, database_url):
    site = Site(tmp_path, DATABASE_URL=database_url)
    restored = site.run("restore", FIXTURE)
    assert (restored.returncode, restored.stderr) == (0, "")

    found = site.evaluate(
        "from django.core.management import call_command;"
        "from games.models import Post; from mafia_site.accounts.models import User;"
        "call_command('backup', 'again.zip');"
        "print(Post.objects.extra(where=[\"search @@ 'lighthouse'\"]).count(),"
        "User.objects.create_user('Newcomer').pk)"
    )

    before, after = tables(FIXTURE), tables(tmp_path / "again.zip")
    assert any(row["at"].endswith(".123457+00:00") for row in before["games_post"])
    for name, kept in before.items():  # Later migrations may add tables, columns and rows.
        assert len(after[name]) >= len(kept), name
        assert all(a.items() <= b.items() for a, b in zip(kept, after[name], strict=False)), name
    assert found.splitlines()[-1] == f"6 {before['accounts_user'][-1]['id'] + 1}"
    assert len(list((site.data / "uploads").rglob("*.webp"))) == 7
    assert stat.S_IMODE((site.data / "secret-key").stat().st_mode) == 0o600


@pytest.mark.soak
def test_a_running_site_is_backed_up_and_plays_on_under_postgresql(site, tmp_path, database_url):
    site.start()
    address = site.practice(phase_seconds=3)[0]
    assert site.run("backup", tmp_path / "site.zip").returncode == 0
    assert "Stop it first" in site.run("restore", tmp_path / "site.zip").stderr
    site.stop()

    (tmp_path / "moved").mkdir()
    with Site(tmp_path / "moved", DATABASE_URL=database_url) as moved:
        assert moved.run("restore", tmp_path / "site.zip").returncode == 0
        moved.start()
        other = Site(tmp_path, DATABASE_URL=database_url)
        assert "Stop it first" in other.run("restore", tmp_path / "site.zip").stderr
        wait_for(lambda: moved.get(f"{address}story/").status == 200, "the game's end", 300)


@pytest.mark.slow
def test_the_embedded_database_is_copied_before_a_migration_and_only_then(site):
    site.data.mkdir()
    path = site.data / "site.sqlite3"
    site.evaluate(
        "from django.core.management import call_command;"
        "from mafia_site.serving.preparation import migrate;"
        "call_command('migrate', 'accounts', verbosity=0); migrate(); migrate()"
    )

    def has(file, table):
        with closing(sqlite3.connect(file)) as database:
            return (table,) in database.execute("SELECT name FROM sqlite_master").fetchall()

    (copy,) = (site.data / "backups").iterdir()
    assert stat.S_IMODE(copy.stat().st_mode) == 0o600
    assert has(copy, "accounts_user")
    assert (has(copy, "games_game"), has(path, "games_game")) == (False, True)


def test_restarts_on_a_failing_migration_push_out_no_earlier_copy(
    folder, time_machine, monkeypatch
):
    with closing(sqlite3.connect(":memory:")) as database:  # whichever the tests run on
        embedded = SimpleNamespace(connection=database, ensure_connection=lambda: None)
        monkeypatch.setattr(safety_copy, "connection", embedded)
        for hour, applied in enumerate([8, 9, 10, 11, 11, 11]):
            time_machine.move_to(hour * 3600.0)
            safety_copy.make(applied)

    kept = sorted(each.name.split("-")[2] for each in (folder / "backups").iterdir())
    assert kept == ["10", "11", "9"]
