import re
import runpy

import pytest
from django.http.request import validate_host

from mafia_site import environment
from mafia_site.environment import SetupError


@pytest.fixture
def settings_for(monkeypatch):
    def read(**variables):
        monkeypatch.delenv("DATABASE_URL", raising=False)
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        return runpy.run_path(environment.PACKAGE_DIR / "settings.py")

    return read


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("MAFIA_SITE_URL", "mafia.example.org"),
        ("MAFIA_SITE_URL", "https://example.org/mafia"),
        ("MAFIA_SITE_URL", "https://example..org"),
        ("MAFIA_DEBUG", "perhaps"),
        ("REDIS_URL", "redis://localhost:port"),
        ("REDIS_URL", "redis://localhost/first"),
        ("DATABASE_URL", "mysql://localhost/mafia"),
        ("DATABASE_URL", "postgres://localhost"),
        ("DATABASE_URL", "postgres://[::1/mafia"),
        ("EMAIL_URL", "smtp://"),
        ("MAFIA_MAIL_FROM", "The Mafia"),
        ("MAFIA_MAIL_FROM", "mafia@example.org\nBcc: ada@example.org"),
        ("MAFIA_SECRET_KEY", "change me"),
        ("MAFIA_METRICS_TOKEN", "a" * 40),
        ("MAFIA_WEBHOOK_URL", "chat.example.org/hook"),
        ("MAFIA_WEBHOOK_URL", "https:///hook"),
        ("MAFIA_WEBHOOK_URL", "https://example..org/hook"),
        ("MAFIA_WEBHOOK_URL", "https://example.org/a hook"),
        ("MAFIA_WEBHOOKS_URL", "https://example.org/hook"),
        ("MAFIA_LOG_FORMAT", "xml"),
        ("MAFIA_PROXIES", "-1"),
        ("MAFIA_SITEURL", "https://example.org"),
        ("MAFIA_DATABASE_URL", "postgres://localhost/mafia"),
        ("DATABSE_URL", "postgres://localhost/mafia"),
        ("database_url", "postgresql://localhost/mafia"),
        ("REDIS_URI", "redis://localhost"),
        ("REDSI_URL", "rediss://localhost"),
        ("EMAIL_ULR", "smtp://localhost"),
    ],
)
def test_a_wrong_variable_is_named(settings_for, name, value):
    with pytest.raises(SetupError, match=f"^{name} "):
        settings_for(**{name: value})


def test_a_wrong_webhook_is_refused_in_one_line_without_its_token(settings_for):
    with pytest.raises(SetupError) as refusal:
        settings_for(MAFIA_WEBHOOK_URL="https://example.org:port/hush-hush")

    assert "hush" not in str(refusal.value)
    assert "\n" not in str(refusal.value)


@pytest.mark.parametrize(
    "variables",
    [
        {"REDIS_URI": "redis://localhost/1", "REDIS_URL": "redis://localhost/2"},
        {"DATABASE_URI": "mysql://localhost/shop", "DATABASE_USER": "postgres"},
        {"TEST_DATABASE_URL": "postgres://localhost/shop", "REDIS_TLS_URL": "rediss://localhost"},
        {"GMAIL_URL": "https://example.org", "METABASE_URL": "https://example.org"},
        {"GITEA_WEBHOOK_URL": "https://example.org/hook"},
        {"REDIS_HOST": "redis", "EMAIL_HOST": "smtp.example.org", "EMAIL_USER": "smtp"},
    ],
)
def test_the_variables_of_other_programs_are_left_alone(settings_for, variables):
    assert settings_for(**variables)["REDIS_URL"] == variables.get("REDIS_URL", "")


@pytest.mark.parametrize("typed", ["https://mafia.example.org", " HTTPS://Mafia.Example.org:443/ "])
def test_a_public_address_sets_hosts_origins_and_secure_cookies(settings_for, typed):
    settings = settings_for(MAFIA_SITE_URL=typed)

    assert settings["CSRF_TRUSTED_ORIGINS"] == ["https://mafia.example.org"]
    assert validate_host("mafia.example.org", settings["ALLOWED_HOSTS"])
    assert not validate_host("other.example.org", settings["ALLOWED_HOSTS"])
    assert settings["SESSION_COOKIE_SECURE"]
    assert settings["ALLAUTH_TRUSTED_PROXY_COUNT"] == 1


def test_every_variable_is_in_the_operators_guide():
    guide = (environment.PACKAGE_DIR.parent / "docs/operators.md").read_text()
    code = "".join(path.read_text() for path in environment.PACKAGE_DIR.rglob("*.py"))

    assert set(re.findall(r"^\| `([A-Z_]+)` \|", guide, re.M)) == set(environment.VARIABLES)
    assert set(re.findall(r'"(MAFIA_[A-Z_]+)"', code)) <= set(environment.VARIABLES)


def test_without_a_public_address_any_name_reaches_the_site(settings_for):
    settings = settings_for()

    assert validate_host("laptop.local", settings["ALLOWED_HOSTS"])
    assert not settings["DEBUG"]
    assert not settings["MAIL_ENABLED"]


def test_a_stranger_cannot_choose_the_host_of_links_in_mail(settings_for):
    settings = settings_for(EMAIL_URL="smtp+tls://ada:p%40ss@mail.example.org")

    assert not validate_host("other.example.org", settings["ALLOWED_HOSTS"])
    assert [settings[f"EMAIL_{name}"] for name in ("HOST_PASSWORD", "PORT", "USE_TLS")] == [
        "p@ss",
        587,
        True,
    ]


def test_the_default_data_folder_does_not_depend_on_the_current_one(monkeypatch, tmp_path):
    monkeypatch.delenv("MAFIA_DATA_DIR")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "share"))
    monkeypatch.chdir(tmp_path)

    assert (environment.data_dir().parent / "manage.py").exists()
    monkeypatch.setattr(environment, "IN_CHECKOUT", False)
    assert environment.data_dir() == tmp_path / "share/mafia-site"
