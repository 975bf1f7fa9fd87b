"""The wheel and the npm tarball work outside the checkout, and so do their READMEs' examples."""

import re
import shutil
import sys

import pytest

from harness.manual import blocks
from sdks.tools import PYTHON_SDK, TYPESCRIPT_SDK, run

SCORE = re.compile(r"Ada scored -?\d+")


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    """A fresh virtual environment that has the wheel and its dependencies, and nothing else."""
    home = tmp_path_factory.mktemp("python-project")
    run(sys.executable, "-m", "venv", "--without-pip", "venv", cwd=home)
    python = home / "venv" / "bin" / "python"
    if shutil.which("uv"):
        build = ["uv", "build", "--wheel", "--out-dir", home]
        install = ["uv", "pip", "install", "--python", python]
    else:
        build = [sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", home]
        install = [sys.executable, "-m", "pip", "--python", python, "install", "--no-compile"]
    run(*build, PYTHON_SDK, cwd=home)
    run(*install, *home.glob("signalbox_sdk-*.whl"), cwd=home)
    return home


def test_the_wheel_stands_alone(environment):
    script = (
        "import importlib.util as u, signalbox_sdk as s;"
        "print(s.__file__, u.find_spec('signalbox_rules'), u.find_spec('signalbox_api'))"
    )
    place, *others = run("venv/bin/python", "-c", script, cwd=environment).rsplit(maxsplit=2)
    assert place.startswith(str(environment)) and others == ["None", "None"]


def test_the_wheel_has_the_command_and_its_suite(environment, service):
    command = ["venv/bin/signalbox", "conformance", "--url", service.url, "-k", "london/*cross"]
    assert re.search(r"[1-9]\d* passed", run(*command, cwd=environment))


@pytest.mark.slow
def test_the_python_readme_runs_and_has_the_right_types(environment, service):
    programs = [code for code in blocks(PYTHON_SDK / "README.md", "python") if "import" in code]
    assert len(programs) == 2 and len(programs[0].replace("\n\n", "\n").splitlines()) <= 10
    for number, program in enumerate(programs):
        (environment / f"bot{number}.py").write_text(program)
        output = run(
            "venv/bin/python", f"bot{number}.py", cwd=environment, SIGNALBOX_URL=service.url
        )
        assert SCORE.search(output)
    # --strict fails on an ignore that is not needed, so these calls must be found wrong.
    (environment / "wrong.py").write_text(
        "from signalbox_sdk import Client\n"
        "Client().get_game('id', versoin=1)  # type: ignore[call-arg]\n"
        "Client().seat('id', 'token').view()['version'].upper()  # type: ignore[attr-defined]\n"
        "from typing import cast\n"
        "from signalbox_sdk.types import LondonGame\n"
        "state = cast(LondonGame, Client().get_game('id'))['state']\n"
        "assert state and state['sheets'][0]['score']['total'] + 1\n"
        "state['face_up']  # type: ignore[typeddict-item]\n"
        "Client().create_game(**Client().get_record('id'))\n"
    )
    mypy = [sys.executable, "-m", "mypy", "--strict", "--python-executable", "venv/bin/python"]
    run(*mypy, "bot0.py", "bot1.py", "wrong.py", cwd=environment)


@pytest.mark.slow
def test_the_typescript_readme_runs_and_has_the_right_types(node_project, service):
    bot = blocks(TYPESCRIPT_SDK / "README.md", "ts")[0]
    assert len(bot.replace("\n\n", "\n").splitlines()) <= 10
    (node_project / "bot.ts").write_text(bot)
    tsc = TYPESCRIPT_SDK / "node_modules" / ".bin" / "tsc"
    flags = ["--strict", "--module", "nodenext", "--target", "es2022", "--skipDefaultLibCheck"]
    run(tsc, *flags, "bot.ts", "test/types.ts", cwd=node_project)
    assert SCORE.search(run("node", "bot.js", cwd=node_project, SIGNALBOX_URL=service.url))


def test_the_typescript_client_on_scripted_replies(node_project):
    output = run("node", "--test", "--test-reporter=tap", "test/client.test.js", cwd=node_project)
    assert re.search(r"# pass [1-9]\d+", output)
