"""Starting and stopping, as an operator meets them."""

import re
import signal
import socket

import psycopg
import pytest
import redis
from django.core.management import get_commands

from tests.migrated import migrated
from tests.system.running import CHECKOUT, Site, free_port, is_running, wait_for


@pytest.mark.slow
def test_a_new_site_prints_a_link_until_it_has_an_administrator_and_keeps_its_key(site):
    site.start()

    assert f"http://127.0.0.1:{site.port}/" in site.output
    assert site.get(site.admin_path).status in {200, 302}
    assert (site.data / "secret-key").stat().st_mode & 0o077 == 0
    assert b"DEBUG" not in site.get("/no/such/page").body

    site.stop()
    key = (site.data / "secret-key").read_text()
    site.evaluate(
        "from mafia_site.accounts.models import User;"
        "User.objects.create_superuser('Ada', password='correct horse')"
    )
    site.start()

    assert site.admin_path is None
    assert (site.data / "secret-key").read_text() == key


@pytest.mark.parametrize(
    "ending",
    [
        signal.SIGINT,
        *(pytest.param(each, marks=pytest.mark.slow) for each in (signal.SIGTERM, signal.SIGKILL)),
    ],
    ids=str,
)
def test_no_process_outlives_the_site(site, ending):
    wait_for(migrated(site).start().is_healthy, "the first sweep")
    processes = site.processes()
    greeting = site.output

    code = site.stop(ending)

    assert len(processes) > 4
    assert wait_for(lambda: not any(map(is_running, processes)), "every process to end", 10)
    assert code == (-ending if ending == signal.SIGKILL else 0)
    assert [line for line in site.output[len(greeting) :].splitlines() if line] == []


@pytest.mark.slow
def test_processes_that_die_are_started_again(site):
    wait_for(migrated(site).start().is_healthy, "the first sweep")
    supervisor, *others = site.processes()

    for child in supervisor.children():
        child.kill()
    wait_for(lambda: not any(map(is_running, others)), "the old processes to end")
    site.evaluate("from django.core.cache import cache; cache.clear()")  # Forget the last sweep.

    assert wait_for(site.is_healthy, "a new sweep")
    assert site.output.count("starting it again") == 4


def refusal(site, *options):
    result = site.run("serve", "--port", site.port, *options, seconds=60)
    assert result.returncode == 1
    [line] = (result.stdout + result.stderr).splitlines()
    return line


@pytest.mark.slow
def test_a_second_site_on_one_data_folder_or_one_port_is_refused(site, tmp_path_factory):
    migrated(site).start()
    elsewhere = Site(tmp_path_factory.mktemp("elsewhere"))

    assert "already running" in refusal(site, "--port", free_port())
    assert f"Port {site.port} is already in use" in refusal(elsewhere, "--port", site.port)


def test_a_data_folder_that_cannot_be_written_is_named(site):
    site.data.write_text("a file where the folder should be")

    assert f"The data folder {site.data} cannot be written" in refusal(site)


def test_a_damaged_database_is_named_and_left_alone(site):
    site.data.mkdir()
    (site.data / "site.sqlite3").write_text("not a database" * 100)

    assert f"The database in {site.data} cannot be used" in refusal(site)
    assert (site.data / "site.sqlite3").read_text() == "not a database" * 100


@pytest.mark.parametrize(
    ("name", "url", "cause"),
    [
        ("REDIS_URL", "redis://:hunter2@127.0.0.1:{port}/0", "cannot be used"),
        ("DATABASE_URL", "postgres://mafia:hunter2@127.0.0.1:{port}/mafia", "cannot be used"),
        ("DATABASE_URL", "mafia:hunter2@127.0.0.1:{port}", "is malformed"),
    ],
)
@pytest.mark.slow
def test_a_bad_url_is_named_without_its_password(tmp_path, name, url, cause):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        line = refusal(Site(tmp_path, **{name: url.format(port=deaf.getsockname()[1])}))

    assert f"{name} {cause}" in line
    assert "hunter2" not in line


@pytest.mark.parametrize(
    "command",
    [
        pytest.param(["--help"], marks=pytest.mark.slow),
        pytest.param(["check"], marks=pytest.mark.slow),
        pytest.param(["help", "admin-link"], marks=pytest.mark.slow),
        ["adjudicate", CHECKOUT / "tests/cases/posted-votes.toml"],
    ],
    ids=lambda command: command[0],
)
def test_a_command_that_needs_no_site_makes_no_data_folder(site, command):
    result = site.run(*command)

    assert result.returncode == 0, result.stderr
    assert not site.data.exists()


def test_the_help_lists_each_command_of_our_own(site):
    ours = {name for name, app in get_commands().items() if app.startswith(("mafia_site", "games"))}

    listed = re.findall(r"^  (\S+)", site.run().stdout, re.MULTILINE)

    assert {name.replace("-", "_") for name in listed} == {*ours, "migrate"}


def test_a_command_that_needs_a_site_says_that_there_is_none(site):
    result = site.run("showmigrations")

    assert result.returncode == 1
    assert result.stderr.startswith(f"There is no site in {site.data} yet.")


@pytest.mark.slow
def test_the_clock_runs_again_after_redis_is_emptied_and_every_connection_is_cut(
    tmp_path, redis_url, database_url
):
    with Site(tmp_path, REDIS_URL=redis_url, DATABASE_URL=database_url) as site:
        wait_for(site.start().is_healthy, "the first sweep")

        with psycopg.connect(database_url) as database:
            database.execute(
                "SELECT pg_terminate_backend(pid) FROM pg_stat_activity "
                "WHERE datname = current_database() AND pid <> pg_backend_pid()"
            )
        with redis.from_url(redis_url) as broker:
            broker.client_kill_filter(_type="normal", skipme=True)
            broker.flushall()

        assert wait_for(site.is_healthy, "a new sweep")
