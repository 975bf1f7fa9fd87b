"""How each client is generated and compiled. docs/native-clients.md gives the same commands."""

import json
import os
import re
import subprocess
import sys
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from harness.programs import need

_HERE = Path(__file__).parent
_DRIVERS = _HERE / "drivers"
_TOOLS = _HERE.parents[1] / ".tools" / "generators"

GENERATOR_FLAGS = {
    "dart": "-g dart",
    "kotlin": "-g kotlin -p serializationLibrary=jackson",
    "java": "-g java -p library=native,openApiNullable=false",
    "python": "-g python",
    "swift": "-g swift6",
}


class Driver:
    """A small program around a client.

    Given lines of `MODEL JSON`, it reads each into that model and prints it as the client would
    send it. Given a URL and a ruleset, it plays a game over the client's own transport, and prints
    the game's id.
    """

    def __init__(self, *command, path="", has_transport=True):
        self.has_transport = has_transport
        self._command = command
        self._env = os.environ | {"PYTHONPATH": str(path)}

    def play(self, url, ruleset):
        return _run(*self._command, url, ruleset, env=self._env).strip()

    @contextmanager
    def echoing(self):
        def echo(model, value):
            print(model, json.dumps(value), file=process.stdin, flush=True)
            line = process.stdout.readline()
            assert line, f"The client cannot read this {model}: {json.dumps(value)}"
            return json.loads(line)

        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
        with subprocess.Popen(self._command, env=self._env, **pipes) as process:
            yield echo


def _run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, (done.stdout + done.stderr)[-6000:]
    return done.stdout


@cache
def _tools():
    uv = sys.executable, "-m", "uv"
    _run(*uv, "venv", "--allow-existing", "--python", sys.executable, _TOOLS)
    _run(*uv, "pip", "install", "--python", _TOOLS, "-r", _HERE / "requirements.txt")
    return _TOOLS


def _jar():
    """The generator. It also holds Jackson, which the clients for the JVM need."""
    return next(_tools().glob("lib/*/site-packages/openapi_generator_cli/*.jar"))


def generate(language, document, folder):
    generator = need("java"), "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-jar", _jar()
    only_code = "apiTests=false,modelTests=false,apiDocs=false,modelDocs=false"
    places = "-i", document, "-o", folder, "--global-property", only_code
    _run(*generator, "generate", *GENERATOR_FLAGS[language].split(), *places)


def python(document, folder):
    generate("python", document, folder)
    return Driver(_tools() / "bin/python", _DRIVERS / "python_client.py", path=folder)


def python_httpx(document, folder):
    tools = _tools() / "bin"
    places = "--path", document, "--output-path", folder
    _run(tools / "openapi-python-client", "generate", *places, env=os.environ | {"PATH": tools})
    return Driver(tools / "python", _DRIVERS / "httpx_client.py", path=folder)


def java(document, folder):
    generate("java", document, folder)
    sources = *folder.glob("src/main/**/*.java"), *_DRIVERS.glob("*.java")
    return Driver(*_compile_java(folder, sources), "JavaClient")


def kotlin(document, folder):
    """Models only: the transport needs OkHttp and Jackson's Kotlin module, from Maven Central."""
    generate("kotlin", document, folder)
    models, jar = next(folder.glob("src/main/**/models")), folder / "models.jar"
    _run(need("kotlinc"), "-cp", _jar(), "-include-runtime", "-d", jar, models)
    command = _compile_java(folder, [_DRIVERS / "Echo.java"], jar)
    return Driver(*command, "Echo", has_transport=False)


def _compile_java(folder, sources, *jars):
    path = os.pathsep.join(map(str, (folder / "classes", *jars, _jar())))
    _run(need("javac"), "-proc:none", "-cp", path, "-d", folder / "classes", *sources)
    return need("java"), "-cp", path


def dart(document, folder):
    """Models only: the transport needs packages from pub.dev."""
    generate("dart", document, folder)
    files = sorted(folder.glob("lib/model/*.dart"))
    names = [re.search(r"^class (\w+)", file.read_text(), re.MULTILINE)[1] for file in files]
    parts = "".join(f"part 'model/{file.name}';\n" for file in files)
    readers = ", ".join(f"'{name}': {name}.fromJson" for name in names)
    added = f"part 'api_helper.dart';\n{parts}final readers = <String, Function>{{{readers}}};"
    program, compiled = folder / "lib/echo.dart", folder.parent / "echo.dill"
    program.write_text((_DRIVERS / "echo.dart").read_text().replace("// PARTS", added))
    (folder / "pubspec.yaml").unlink()  # Dart would fetch what it lists.
    _run(need("dart"), "--suppress-analytics", "compile", "kernel", program, "-o", compiled)
    return Driver(need("dart"), "--enable-asserts", compiled, has_transport=False)
