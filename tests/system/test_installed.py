"""The package runs away from the checkout, on nothing but what it declares."""

import gzip
import re
import shutil
import subprocess
import sys
from importlib.metadata import distribution

import pytest
from packaging.requirements import Requirement

from tests.system.running import CHECKOUT, Site

pytestmark = pytest.mark.slow

PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
OFFLINE = ["--no-deps", "--no-index", "--no-build-isolation"]


def wheel(folder):
    subprocess.run([*PIP, "wheel", *OFFLINE, "--wheel-dir", folder, CHECKOUT], check=True)
    return next(folder.glob("*.whl"))


def git_url(folder):
    """Of a repository that holds the work tree as it is now, committed or not."""
    if not shutil.which("git"):
        pytest.skip("git is not on the PATH")
    subprocess.run(["git", "init", "--quiet", folder], check=True)
    git = ["git", f"--git-dir={folder}/.git", "-c", "user.name=test", "-c", "user.email=test"]
    for step in (["add", "--all"], ["commit", "--quiet", "--no-gpg-sign", "--message=Test"]):
        subprocess.run([*git, "--work-tree=.", *step], cwd=CHECKOUT, check=True)
    return f"git+{folder.as_uri()}"


def link_dependencies(library):
    """Lend the locked runtime packages, and no test tool, without downloading them again."""
    for line in (CHECKOUT / "requirements.lock").read_text().splitlines():
        if line.startswith("#"):
            continue
        requirement = Requirement(line)
        if requirement.marker is None or requirement.marker.evaluate():
            package = distribution(requirement.name)
            for name in {file.parts[0] for file in package.files} - {"..", "__pycache__"}:
                (library / name).symlink_to(package.locate_file(name))


def install(source, folder):
    library = folder / "library"
    command = [*PIP, "install", *OFFLINE, "--no-compile", "--target", library]
    subprocess.run([*command, source(folder / "source")], check=True)
    return library


def test_the_repository_installs_the_same_files_as_the_wheel(tmp_path):
    def files(source):
        library = install(source, tmp_path / source.__name__)
        return {
            path.relative_to(library): path.read_bytes()
            for path in library.rglob("*")
            if path.is_file() and path.name not in {"RECORD", "direct_url.json"}
        }

    from_git, from_wheel = files(git_url), files(wheel)

    assert len(from_wheel) > 100
    assert [
        name for name in from_git | from_wheel if from_git.get(name) != from_wheel.get(name)
    ] == []


def test_an_installed_site_runs_a_game_with_its_styles(tmp_path):
    library = install(wheel, tmp_path)
    link_dependencies(library)
    # -S leaves out site-packages, and with it the checkout.
    program = [sys.executable, "-S", library / "bin/mafia-site"]

    with Site(tmp_path, program, PYTHONPATH=str(library)) as site:
        lines = site.start().practice("--wait")
        page = site.get(lines[0]).body.decode()
        paths = re.findall(r'(?:href|src)="(/static/[^"]+)"', page)
        files = {path: site.get(path, Accept_Encoding="gzip") for path in paths}

    assert lines[-1].startswith("winner: ")
    assert {file.status for file in files.values()} == {200}
    assert all("immutable" in file.headers["Cache-Control"] for file in files.values())
    largest_style = max((files[p].body for p in paths if p.endswith(".css")), key=len)
    assert b"color" in gzip.decompress(largest_style)
