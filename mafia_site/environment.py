"""Reads the operator's environment variables. A wrong one is named, and its value never shown."""

import os
from difflib import get_close_matches
from email.utils import parseaddr
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, parse_qsl, urlencode, urlsplit

import environ

PACKAGE_DIR = Path(__file__).resolve().parent
IN_CHECKOUT = (PACKAGE_DIR.parent / "manage.py").exists()
# A wheel carries templates/ and static/ inside the package.
ASSETS_DIR = PACKAGE_DIR.parent if IN_CHECKOUT else PACKAGE_DIR

VARIABLES = (
    "DATABASE_URL",
    "EMAIL_URL",
    "REDIS_URL",
    "MAFIA_DATA_DIR",
    "MAFIA_DEBUG",
    "MAFIA_DISCORD_CLIENT_ID",
    "MAFIA_DISCORD_CLIENT_SECRET",
    "MAFIA_LOG_FORMAT",
    "MAFIA_MAIL_FROM",
    "MAFIA_METRICS_TOKEN",
    "MAFIA_OIDC_CLIENT_ID",
    "MAFIA_OIDC_CLIENT_SECRET",
    "MAFIA_OIDC_NAME",
    "MAFIA_OIDC_URL",
    "MAFIA_PROXIES",
    "MAFIA_SECRET_KEY",
    "MAFIA_SITE_URL",
    "MAFIA_WEBHOOK_URL",
)
_SCHEMES = {
    "DATABASE_URL": {"postgres", "postgresql"},
    "EMAIL_URL": {"smtp", "smtp+tls", "smtp+ssl"},
    "MAFIA_SITE_URL": {"http", "https"},
    "MAFIA_WEBHOOK_URL": {"http", "https"},
    "REDIS_URL": {"redis", "rediss"},
}


class SetupError(Exception):
    """A problem that the operator must fix. Its message is printed as one line."""


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def flag(name: str) -> bool:
    value = text(name).lower()
    if value not in {"", "0", "false", "no", "off", "1", "true", "yes", "on"}:
        raise SetupError(f"{name} must be 1 or 0.")
    return value in {"1", "true", "yes", "on"}


def choice(name: str, choices: list[str], default: str) -> str:
    if (value := text(name).lower() or default) not in choices:
        raise SetupError(f"{name} must be one of: {', '.join(choices)}.")
    return value


def secret(name: str, least: int) -> str:
    value = text(name)
    is_plain = value.isascii() and value.isprintable()
    if value and not (is_plain and len(value) >= least and len(set(value)) >= 5):
        raise SetupError(
            f"{name} must be at least {least} random letters and digits. "
            "`openssl rand -hex 32` makes them."
        )
    return value


def sender() -> str:
    value = text("MAFIA_MAIL_FROM")
    user, _, host = parseaddr(value)[1].rpartition("@")
    if value and not (user and host and value.isprintable()):
        raise _malformed("MAFIA_MAIL_FROM", "Mafia <mafia@example.org>")
    return value


def refuse_misspellings() -> None:
    """Refuse a variable whose name is close to one of ours, since it would silently be ignored."""
    for name in sorted(os.environ.keys() - set(VARIABLES)):
        if meant := _meant_by(name):
            raise SetupError(f"{name} is no setting. Did you mean {meant}?")


def _meant_by(name: str) -> str | None:
    if name.startswith("MAFIA_"):
        own = {each.removeprefix("MAFIA_"): each for each in VARIABLES}
    else:  # Another program's, unless it holds a kind of URL that we lack.
        scheme, is_address, _ = text(name).partition("://")
        lacking = [each for each in _SCHEMES if scheme in _SCHEMES[each] and not text(each)]
        own = {each: each for each in lacking if is_address and abs(len(name) - len(each)) <= 1}
        own.pop("MAFIA_WEBHOOK_URL", None)  # Many programs have a variable that ends like it.
    near = get_close_matches(name.removeprefix("MAFIA_").upper(), own, cutoff=0.8)
    return own[near[0]] if near else None


def data_dir() -> Path:
    """The data folder.

    Its default ignores the current folder, so every command finds the same site.
    """
    if chosen := text("MAFIA_DATA_DIR"):
        return Path(chosen).expanduser().absolute()
    if IN_CHECKOUT:
        return PACKAGE_DIR.parent / "data"
    return Path(text("XDG_DATA_HOME") or "~/.local/share").expanduser() / "mafia-site"


def site_url() -> str:
    example = "https://mafia.example.org"
    url = _url("MAFIA_SITE_URL", example)
    if url is None:
        return ""
    if not url.hostname or url.path.strip("/") or url.query or url.fragment or url.username:
        raise SetupError(f"MAFIA_SITE_URL must be an address with no path, like {example}")
    # Spelt as browsers spell it in the Origin header, which the CSRF check compares.
    try:
        host = url.netloc.lower().encode("idna").decode()
    except UnicodeError:
        raise _malformed("MAFIA_SITE_URL", example) from None
    return f"{url.scheme}://{host.removesuffix(':443' if url.scheme == 'https' else ':80')}"


def webhook_url() -> str:
    name, example = "MAFIA_WEBHOOK_URL", "https://discord.com/api/webhooks/NUMBER/TOKEN"
    url = _url(name, example)
    if url is None:
        return ""
    if not url.hostname or not all("!" <= each <= "~" for each in text(name)):
        raise _malformed(name, example)
    try:
        url.hostname.encode("idna")
    except UnicodeError:
        raise _malformed(name, example) from None
    return url.geturl()


def redis_url() -> str:
    example = "redis://localhost:6379/0"
    url = _url("REDIS_URL", example)
    if url is None:
        return ""
    if not url.hostname or not (url.path.strip("/") or "0").isdecimal():
        raise _malformed("REDIS_URL", example)
    options = dict(parse_qsl(url.query))
    if url.scheme == "rediss" and options.get("ssl_cert_reqs") != "none":
        # Celery checks neither the certificate nor the name in it unless the address says to.
        checks = {"ssl_cert_reqs": "required", "ssl_check_hostname": "true"}
        url = url._replace(query=urlencode(checks | options))
    return url.geturl()


def database(folder: Path) -> dict[str, Any]:
    example = "postgres://user:password@localhost:5432/mafia"
    url = _url("DATABASE_URL", example)
    if url is None:
        return {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": folder / "site.sqlite3",
            "OPTIONS": {
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
                "transaction_mode": "IMMEDIATE",
                "timeout": 30,
            },
            "CONN_MAX_AGE": None,
            # A database in memory has neither WAL nor the real write lock.
            "TEST": {"NAME": folder / "test.sqlite3"},
        }
    if not url.path.strip("/"):
        raise _malformed("DATABASE_URL", example)
    config: dict[str, Any] = environ.Env.db_url_config(text("DATABASE_URL"))
    config["OPTIONS"] = {"connect_timeout": 5, **config.get("OPTIONS", {})}
    if "sslcert" not in config["OPTIONS"] and not text("PGSSLCERT") and _home_is_hidden():
        # libpq looks in the home folder for a client certificate, and gives up TLS if it is denied.
        config["OPTIONS"].setdefault("sslcertmode", "disable")
    return {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True, **config}


def _home_is_hidden() -> bool:
    """Whether the home folder is unreadable, as it is under systemd's `ProtectHome=yes`."""
    try:
        Path("~/.postgresql/postgresql.crt").expanduser().stat()
    except (OSError, RuntimeError) as error:  # RuntimeError: a user with no home.
        return isinstance(error, PermissionError)
    return False


def mail() -> dict[str, Any]:
    """Django's EMAIL_* settings, or nothing for a site without mail."""
    example = "smtp+tls://user:password@mail.example.org:587"
    url = _url("EMAIL_URL", example)
    if url is None:
        return {}
    if not url.hostname:
        raise _malformed("EMAIL_URL", example)
    config: dict[str, Any] = environ.Env.email_url_config(url.geturl())
    config["EMAIL_PORT"] = url.port or {"smtp": 25, "smtp+tls": 587, "smtp+ssl": 465}[url.scheme]
    return config


def _url(name: str, example: str) -> SplitResult | None:
    if not text(name):
        return None
    try:
        url = urlsplit(text(name))
        if url.scheme in _SCHEMES[name] and url.port != 0 and " " not in url.netloc:
            return url
    except ValueError:
        pass
    raise _malformed(name, example)


def _malformed(name: str, example: str) -> SetupError:
    return SetupError(f"{name} is malformed: it should look like {example}")
