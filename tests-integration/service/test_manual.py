"""The manual's commands and examples work as they are written."""

import doctest
import os
import re
import shutil
import subprocess
import sys

import pytest

from harness import API_KEY, Service
from harness.api import Api, ok
from harness.manual import ROOT, blocks
from harness.programs import need
from harness.service import environment
from signalbox_api.runtime.redis_programs import find_servers

VENV = "python3 -m venv ~/signalbox-env && . ~/signalbox-env/bin/activate\n"


def run(*command, cwd=None, **env):
    done = subprocess.run(command, cwd=cwd, env=environment(env), capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def play_with_curl(service):
    (script,) = [block for block in blocks("README.md", "sh") if "curl" in block]
    need("curl")
    output = run("sh", "-ec", script.replace("http://127.0.0.1:8000", service.url)).splitlines()
    assert "legal_actions" in output[0] and "A1" in output[1] and output[2] == "1"
    assert re.fullmatch(r"finished \d{2,3}", output[3])


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    """A repository of the packages' files, so that nothing ignored can hide a missing one."""
    copy = tmp_path_factory.mktemp("checkout")
    listing = run(need("git"), "ls-files", "-zco", "--exclude-standard", cwd=ROOT)
    for name in listing.split("\0")[:-1]:
        if os.path.lexists(ROOT / name):
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy / name, follow_symlinks=False)
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    for command in (["init"], ["add", "."], [*author, "commit", "--no-gpg-sign", "-m", "Copy"]):
        run("git", *command, cwd=copy)
    return copy


@pytest.mark.timeout(400)
@pytest.mark.parametrize("way", ["pip wheel", "git+"])
@pytest.mark.slow
def test_the_readme_installs_packages_that_play_outside_the_checkout(checkout, tmp_path, way):
    (script,) = [block for block in blocks("README.md", "sh") if way in block]
    run(sys.executable, "-m", "venv", "--without-pip", tmp_path / "venv")
    pip = f"{sys.executable} -m pip --python {tmp_path}/venv/bin/python"
    assert script.startswith(VENV)
    script = (
        script.removeprefix(VENV)
        .replace("python3 -m pip", pip)
        .replace(" install", " install --no-compile")
    )
    run("sh", "-ec", script, cwd=checkout, REPO=checkout.as_uri())
    assert "play" in run(tmp_path / "venv/bin/signalbox", "--help")
    command = [tmp_path / "venv/bin/signalbox-api"]
    # The README asks for a server on PATH, and ours may be one that only our own venv can find.
    (tmp_path / "venv/bin/redis-server").symlink_to(find_servers()[0])
    env = {"PATH": f"{os.environ['PATH']}:{tmp_path}/venv/bin"}
    with Service(tmp_path, env, workers=1, command=command) as service, Api(service.url) as api:
        play_with_curl(service)
        api.create(
            "europe", [{"bot": "expert"}, {"bot": "random"}], options={"trains": 10}
        ).finished()
        match = api.create()
        ok(match.get("/hint?bot=expert", token=match.tokens[0]))
        for page in ("/", "/docs"):
            files = re.findall(r'(?:src|href)="(/?(?:static|docs)/[^"]+)"', api.get(page).text)
            assert files and all(api.get(file).status_code == 200 for file in files)


def test_the_librarys_readme():
    failed, attempted = doctest.testfile(str(ROOT / "rules-core/README.md"), module_relative=False)
    assert attempted and not failed


def test_the_backend_guide(service):
    program = "\n".join(blocks("docs/backend-guide.md", "python"))
    env = {"SIGNALBOX_URL": service.url, "SIGNALBOX_API_KEY": API_KEY, "DAILY_SECRET": "hush"}
    output = run(sys.executable, "-c", program, **env)
    assert output.startswith("Your turn in") and output.count("Season 12 user-42 came 2") == 1
