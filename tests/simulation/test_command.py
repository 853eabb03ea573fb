import json
import os
import subprocess
import sys
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

SEATS = """
setup = "classic"
[seats]
Al = ["mafia", "vanilla"]
Bo = ["town", "cop"]
Cy = "vanilla"
Di = "vanilla"
Ed = "vanilla"
"""


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "five.toml"
    path.write_text(SEATS)
    return path


def simulate(*arguments):
    out = StringIO()
    call_command("simulate", *map(str, arguments), stdout=out)
    return out.getvalue()


def test_the_json_gives_the_games_and_each_teams_wins(file):
    report = json.loads(simulate(file, "--games", 600, "--json"))

    assert list(report) == ["games", "wins"]
    assert report["games"] == report["wins"]["town"] + report["wins"]["mafia"] == 600
    assert report["wins"]["town"] / 600 == pytest.approx(7 / 15, abs=0.06)


@pytest.mark.parametrize("policy", ["uniform", " Informed"])
def test_a_seed_gives_the_same_games_on_any_number_of_cores(file, policy):
    def played(seed, cores):
        options = ["--seed", seed, "--cores", cores, "--policy", policy, "--json", "--details"]
        return simulate(file, "--games", 520, *options)

    assert played(7, 1) == played(7, 2) != played(8, 1)


def test_a_person_is_told_the_wins_the_length_and_who_lived(file):
    text = simulate(file, "--games", "50")

    assert all(part in text for part in ("95% confidence", "ended (mean 1.", "Cop (Town)"))


def test_a_files_scenarios_are_ignored_unless_only_they_have_seats(file, tmp_path):
    seats = 'seats = { Al = ["mafia", "vanilla"], Bo = "cop", Cy = "cop", Di = "cop", Ed = "cop" }'
    beside, within = tmp_path / "beside.toml", tmp_path / "within.toml"
    beside.write_text(f'{SEATS}[[scenario]]\n{seats}\nN1 = [{{ by = "Nobody", do = "dance" }}]')
    within.write_bytes(f'setup = "Classic"\r\n[[scenario]]\r\n{seats}'.encode("utf-16"))

    assert simulate(beside, "--games", 30) == simulate(file, "--games", 30)
    assert "Vanilla (Town)" not in simulate(within, "--games", 30)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (SEATS.replace('"cop"', '"kop"'), "Did you mean “cop”?"),
        ('setup = "classic"', "needs seats"),
        ("", "Name a built-in setup"),
        ("setup = classic", "line 1"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(file, text, cause):
    file.write_text(text)

    with pytest.raises(CommandError) as refused:
        simulate(file, "--games", 5)

    assert cause in str(refused.value)
    assert refused.value.returncode == 2


@pytest.mark.parametrize("games", ["0", "-5", "many", "1.5", "1,5", "", "9" * 5000])
def test_a_bad_number_of_games_is_refused(file, games):
    with pytest.raises(CommandError, match="not a whole number from 1 to"):
        simulate(file, f"--games={games}")


def test_it_needs_no_site_and_a_mistake_gives_status_two(file, tmp_path):
    def run(*arguments):
        command = [sys.executable, "manage.py", "simulate", file, *arguments]
        environment = {**os.environ, "MAFIA_DATA_DIR": str(tmp_path / "site")}
        return subprocess.run(command, capture_output=True, text=True, env=environment)

    good, bad = run("--games", "1,000", "--json"), run("--games", "5", "--policy", "clever")

    assert json.loads(good.stdout)["games"] == 1000
    assert not (tmp_path / "site").exists()
    assert bad.returncode == 2
    assert "informed" in bad.stderr
    assert "Traceback" not in bad.stderr
