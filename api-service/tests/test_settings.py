import base64

import pytest

from signalbox_api.http.limits import client_address
from signalbox_api.settings import BadSetting, read_settings

SECRET = "whsec_" + base64.b64encode(b"hush" * 8).decode()
HOOK = {"API_KEYS": "my-app:hush", "WEBHOOK_URL_MY_APP": "https://app.example/hook"}


def read(**settings):
    return read_settings({f"SIGNALBOX_{name}": value for name, value in settings.items()})


def test_defaults_and_empty_values_agree():
    settings = read()
    assert settings == read(RATE_LIMIT=" ", API_KEYS="", REDIS_URL="")
    assert (settings.open_create, settings.game_ttl) == (True, None)
    assert (settings.rate_limit, settings.key_rate_limit) == (6000, 60_000)


def test_a_rate_limit_of_zero_turns_all_limits_off():
    settings = read(RATE_LIMIT="0", KEY_RATE_LIMIT="50")
    assert settings.rate_limit == settings.key_rate_limit == 0


def test_a_name_may_have_several_secrets_and_keys_close_creation():
    settings = read(API_KEYS="a:one, a:t:wo ,b:three")
    assert [settings.key_name(s) for s in ("one", "t:wo", "three", "a")] == ["a", "a", "b", None]
    assert not settings.open_create and read(API_KEYS="a:one", OPEN_CREATE="1").open_create


def test_keys_or_the_operators_word_allow_a_public_address():
    assert read().loopback_only
    assert not read(OPEN_CREATE="1").loopback_only and not read(API_KEYS="a:b").loopback_only


def test_a_webhook_belongs_to_a_key_name_and_may_have_two_secrets():
    settings = read(**HOOK, WEBHOOK_SECRET_MY_APP=f"{SECRET},{SECRET}")
    assert settings.webhooks["my-app"].secrets == (b"hush" * 8,) * 2
    assert "hush" not in repr(settings)


@pytest.mark.parametrize(
    ("url", "kind", "hosts", "options"),
    [
        ("redis://db", "single", [("db", 6379)], {}),
        (
            "rediss://u:p%40@[::1]:7/2",
            "single",
            [("::1", 7)],
            {"username": "u", "password": "p@", "db": 2},
        ),
        ("rediss://a?ssl_cert_reqs=CERT_NONE", "single", [("a", 6379)], {"ssl_cert_reqs": "none"}),
        ("unix:///run/a%20b.sock?db=1", "single", [], {"path": "/run/a b.sock", "db": 1}),
        ("redis+sentinel://a,b:5/games/4", "sentinel", [("a", 26379), ("b", 5)], {"db": 4}),
        ("redis+cluster://:p@a:1,b:2", "cluster", [("a", 1), ("b", 2)], {"password": "p"}),
    ],
)
def test_redis_urls(url, kind, hosts, options):
    address = read(REDIS_URL=url).redis
    assert (address.kind, address.hosts, address.options) == (kind, hosts, options)


@pytest.mark.parametrize(
    "settings",
    [
        *({"REDIS_URL": url} for url in (
            "hush:6379", "http://hush", "redis://:hush@", "redis://:hush@db:port", "redis://a,hush",
            "redis://db/hush", "redis+sentinel://:hush@a", "redis+cluster://:hush@a/1",
            "unix://hush", "redis://db?hush=1", "redis://db?ssl_ca_certs=hush",
            "rediss://db?ssl_cert_reqs=hush",
        )),
        *({"API_KEYS": keys} for keys in ("hush", "a:", ":hush", "a b:hush", "a:hush,b:hush", ",")),
        *({"RATE_LIMIT": limit} for limit in ("-1", "1.5", "hush")),
        *({"GAME_TTL_DAYS": days} for days in ("-1", "nan", "1e9")),
        {"OPEN_CREATE": "hush"},
        {"OPEN_CREATE": "0"},
        {"REDIS_DURABILITY": "hush"},
        {"CORS_ORIGINS": "app.example"},
        {"TRUSTED_PROXIES": "nginx"},
        {"LOG_LEVEL": "hush"},
        {"LOG_FORMAT": "hush"},
        {"WEBHOOK_URL_NOBODY": "https://app.example/hush"},
        HOOK,
        HOOK | {"WEBHOOK_SECRET_MY_APP": "whsec_hush"},
        {"WEBHOOK_SECRET_MY_APP": SECRET} | HOOK | {"WEBHOOK_URL_MY_APP": "ftp://hush"},
        {"WEBHOOK_SECRET_MY_APP": SECRET} | HOOK | {"WEBHOOK_URL_MY_APP": "http://a:hush/@b"},
        {"API_KEYS": "a-b:x,a_b:y", "WEBHOOK_SECRET_A_B": SECRET, "WEBHOOK_URL_A_B": "http://hush"},
    ],
)  # fmt: skip
def test_a_bad_setting_is_named_and_its_value_is_not(settings):
    with pytest.raises(BadSetting) as refusal:
        read(**settings)
    assert f"SIGNALBOX_{list(settings)[-1]}" in str(refusal.value)
    assert "hush" not in str(refusal.value)


@pytest.mark.parametrize(
    ("trusted", "peer", "forwarded", "client"),
    [
        ("", "192.0.2.1", "192.0.2.9", "192.0.2.1"),
        ("10.0.0.0/8", "192.0.2.1", "192.0.2.9", "192.0.2.1"),
        ("10.0.0.0/8", "10.0.0.1", "192.0.2.8, 192.0.2.9, 10.0.0.2", "192.0.2.9"),
        ("10.0.0.0/8", "::ffff:10.0.0.1", "nonsense", "10.0.0.1"),
        ("", "2001:db8::1:2", "", "2001:db8::/64"),
    ],
)
def test_only_trusted_proxies_name_the_client(trusted, peer, forwarded, client):
    environ = {"REMOTE_ADDR": peer, "HTTP_X_FORWARDED_FOR": forwarded}
    assert client_address(environ, read(TRUSTED_PROXIES=trusted)) == client


@pytest.mark.parametrize(
    ("variable", "meant"),
    [
        ("SIGNALBOX_APIKEYS", "API_KEYS"),
        ("SIGNALBOX_API_KESY", "API_KEYS"),
        ("SIGNALBOX_KEYS", "API_KEYS"),
        ("SIGNALBOX_API_KEYS ", "API_KEYS"),
        ("\ufeffSIGNALBOX_API_KEYS", "API_KEYS"),  # the first line of a file that Notepad saved
        ("signalbox_api_keys", "API_KEYS"),
        ("SIGNAL_BOX_API_KEYS", "API_KEYS"),
        ("SINGALBOX_API_KEYS", "API_KEYS"),
        ("SIGNALBOX_REDIS", "REDIS_URL"),
        ("SIGNALBOX_REDIS_URI", "REDIS_URL"),
        ("SIGNALBOX_TTL_DAYS", "GAME_TTL_DAYS"),
        ("SIGNALBOX_WAIT_REPLICA", "WAIT_REPLICAS"),
        ("SIGNALBOX_WEBHOOKS_URL_APP", "WEBHOOK_URL_APP"),
    ],
)
def test_a_near_miss_is_refused_with_the_right_name(variable, meant):
    with pytest.raises(BadSetting, match=f"Did you mean SIGNALBOX_{meant}") as refusal:
        read_settings({"SIGNALBOX_API_KEYS": "app:x", variable: "hush"})
    assert "hush" not in str(refusal.value)


def test_the_variables_of_the_sdk_kubernetes_and_others_are_no_mistake():
    linked = ("SERVICE_HOST", "SERVICE_PORT", "SERVICE_PORT_HTTP", "PORT", "PORT_80_TCP_ADDR")
    variables = [
        *(f"SIGNALBOX_{service}{name}" for service in ("", "API_", "REDIS_") for name in linked),
        *("SIGNALBOX_URL", "SIGNALBOX_API_KEY", "SIGNALBOX_IMAGE", "SIGNALBOX_VERSION"),
        *("REDIS_URL", "SIGNAL_API_KEYS", "SANDBOX_REDIS_URL", "_"),
    ]
    assert read_settings(dict.fromkeys(variables, "x")) == read()
