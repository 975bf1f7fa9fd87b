"""Each set-up of Redis behind a password and TLS, with no port in the clear."""

import subprocess
from contextlib import contextmanager

import pytest

from harness import Service, free_port
from harness.api import Api, ok
from harness.programs import lacking, need
from harness.redis_servers import DURABLE, RedisServer, cluster, sentinel
from harness.service import run_command

PASSWORD, LOGIN = "p@ss/word", ":p%40ss%2Fword@"
SENTINEL_PASSWORD = "watchword"


@pytest.fixture(scope="module")
def keys(tmp_path_factory):
    folder = tmp_path_factory.mktemp("keys")
    (folder / "names").write_text("subjectAltName=IP:127.0.0.1")
    request = "req -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes"
    for step in (  # A private CA as people make one, with no thought for its extensions
        f"{request} -x509 -days 2 -subj /CN=authority -keyout ca.key -out ca.pem",
        f"{request} -subj /CN=test -keyout key.pem -out request.pem",
        "x509 -req -in request.pem -CA ca.pem -CAkey ca.key -set_serial 1 -days 2"
        " -extfile names -out certificate.pem",
    ):
        subprocess.run([need("openssl"), *step.split()], cwd=folder, check=True)
    return folder / "key.pem", folder / "certificate.pem", folder / "ca.pem"


@pytest.fixture(scope="module")
def guarded(keys, tmp_path_factory):
    """Makes servers as `RedisServer` does. They ask each client for a certificate too."""
    key, certificate, authority = keys
    tls = {
        "port": 0,
        "tls-cert-file": certificate,
        "tls-key-file": key,
        "tls-ca-cert-file": authority,
        "tls-replication": "yes",
        "tls-cluster": "yes",
    }
    client = {"ssl_cert_reqs": "none", "ssl_certfile": certificate, "ssl_keyfile": key}

    def server(folder, config=DURABLE, flags=()):
        if "--sentinel" in flags:
            login = {"requirepass": SENTINEL_PASSWORD, "sentinel auth-pass": f"games {PASSWORD}"}
        else:
            login = {"requirepass": PASSWORD, "masterauth": PASSWORD}
        port = free_port()
        options = client | {"ssl": True, "password": login["requirepass"]}
        return RedisServer(folder, config | tls | login | {"tls-port": port}, flags, options, port)

    try:
        server(tmp_path_factory.mktemp("probe")).start().kill()
    except AssertionError as log:
        if "Failed finding TLS support" not in str(log):
            raise
        lacking("This Redis was built without TLS.")
    return server


@contextmanager
def single(folder, server):
    with server(folder / "redis") as redis:
        yield f"{redis.url}/3", [redis]


@pytest.mark.parametrize(
    ("set_up", "db"),
    [
        (single, "db3"),
        *(pytest.param(s, "db0", marks=pytest.mark.slow) for s in (sentinel, cluster)),
    ],
)
def test_games_are_played_and_a_wrong_setting_is_named(tmp_path, keys, guarded, set_up, db):
    key, certificate, authority = keys
    with set_up(tmp_path, guarded) as (plain, servers, *_):
        untrusted = plain.replace("redis", "rediss", 1).replace("://", f"://{LOGIN}")
        untrusted += f"?ssl_certfile={certificate}&ssl_keyfile={key}"
        if set_up is sentinel:
            untrusted += f"&sentinel_password={SENTINEL_PASSWORD}"
        url = f"{untrusted}&ssl_ca_certs={authority}"

        replicas = {"SIGNALBOX_WAIT_REPLICAS": int(set_up is sentinel)}
        env = {"SIGNALBOX_REDIS_URL": url} | replicas
        with Service(tmp_path, env, workers=1) as service, Api(service.url) as api:
            match = api.create(seats=[{"name": "Ada"}, {"bot": "random"}])
            assert match.play()["result"] and ok(api.get("/readyz"))["warnings"] == []
        assert {name for redis in servers for name in redis.client.info("keyspace")} == {db}

        unchecked = run_command(
            "check", SIGNALBOX_REDIS_URL=f"{untrusted}&ssl_cert_reqs=none", **replicas
        )
        assert unchecked.returncode == 0, unchecked.stderr

        mistakes = [(untrusted, "certificate"), (url.replace("Fword", "Fwrong"), "password")]
        if set_up is sentinel:
            mistakes.append((url.replace(SENTINEL_PASSWORD, "watchwrong"), "password"))
            mistakes.append((url.replace("/games?", "/gmaes?"), "No master found for 'gmaes'"))
        for wrong, cause in mistakes:
            done = run_command("check", SIGNALBOX_REDIS_URL=wrong)
            assert done.returncode == 1 and cause in done.stderr, done.stderr
            assert not any(secret in done.stderr for secret in ("p@ss", "p%40ss", "watchw"))
