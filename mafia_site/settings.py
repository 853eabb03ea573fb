"""Django's settings. Importing them touches neither the data folder nor the database."""

import socket
import warnings
from functools import cache
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext
from csp.constants import NONE, SELF
from django.utils.functional import lazy

from mafia_site import environment
from mafia_site.accounts.providers import configured
from mafia_site.accounts.settings import *  # noqa: F403
from mafia_site.operating import keys

# Lets annotations such as ModelForm[User] be evaluated.
django_stubs_ext.monkeypatch()

environment.refuse_misspellings()
DEBUG = environment.flag("MAFIA_DEBUG")
DATA_DIR = environment.data_dir()
SITE_URL = environment.site_url()
REDIS_URL = environment.redis_url()
SIGN_IN_PROVIDERS = configured.from_environment()
_chosen_key = environment.secret("MAFIA_SECRET_KEY", 50)
SECRET_KEY = _chosen_key or lazy(cache(keys.secret_key), str)(DATA_DIR)
METRICS_TOKEN = environment.secret("MAFIA_METRICS_TOKEN", 20)

INSTALLED_APPS = [
    "mafia_site",
    "mafia_site.accounts",
    "mafia_site.face",
    "mafia_site.outbox",
    "mafia_site.notifications",
    "mafia_site.webhooks",
    "games",
    "games.api",
    "games.safety",
    "games.ratings",
    "games.studio",
    "games.studio.balance",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "allauth.socialaccount",
    "django_htmx",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
]

MIDDLEWARE = [
    "mafia_site.web.middleware.monitors_by_any_name",
    "mafia_site.web.middleware.only_utf8",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "mafia_site.operating.metrics.requests.counting",
    "mafia_site.web.compression.Middleware",
    "mafia_site.web.middleware.no_store",
    "mafia_site.operating.failures.watch_writes",
    "games.api.problems.in_json",
    "csp.middleware.CSPMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "mafia_site.web.middleware.sign_in_redirects",
    "allauth.account.middleware.AccountMiddleware",
    "mafia_site.accounts.middleware.member_middleware",
    "games.views.slow_closes.Middleware",
]

ROOT_URLCONF = "mafia_site.urls"
CSRF_FAILURE_VIEW = "mafia_site.web.middleware.csrf_failure"

# Pages

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [environment.ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "libraries": {"heroicons": "mafia_site.web.icons"},
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "mafia_site.accounts.context.site",
            ],
        },
    }
]
FORM_RENDERER = "django.forms.renderers.TemplatesSetting"
LANGUAGE_CODE = "en"
TIME_ZONE = "UTC"

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STATICFILES_DIRS = [environment.ASSETS_DIR / "static"]
WHITENOISE_USE_FINDERS = True
# Only `serve` collects; everywhere else the finders supply the files.
warnings.filterwarnings("ignore", "No directory at", module="django.core.handlers.base")

# Storage

DATABASES = {"default": environment.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
MEDIA_ROOT = DATA_DIR / "uploads"  # No route serves this folder: uploads go through views.
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "mafia_site.web.assets.Storage"},
}
CACHES: dict[str, dict[str, Any]] = {
    "default": {
        "BACKEND": "django.core.cache.backends.redis.RedisCache",
        "LOCATION": REDIS_URL,
        "KEY_PREFIX": "mafia",
        "OPTIONS": {"socket_connect_timeout": 2, "socket_timeout": 2},
    }
    if REDIS_URL
    else {
        "BACKEND": "mafia_site.embedded.file_cache.FileCache",
        "LOCATION": str(DATA_DIR / "cache"),
        "OPTIONS": {"MAX_ENTRIES": 50_000},
    }
}

# Mail

_host = urlsplit(SITE_URL).hostname or "localhost"
_mail = environment.mail()
MAIL_ENABLED = bool(_mail)
EMAIL_BACKEND = f"django.core.mail.backends.{'smtp' if MAIL_ENABLED else 'dummy'}.EmailBackend"
EMAIL_HOST = _mail.get("EMAIL_HOST", "")
EMAIL_PORT = _mail.get("EMAIL_PORT", 25)
EMAIL_HOST_USER = _mail.get("EMAIL_HOST_USER") or ""
EMAIL_HOST_PASSWORD = _mail.get("EMAIL_HOST_PASSWORD") or ""
EMAIL_USE_TLS = _mail.get("EMAIL_USE_TLS", False)
EMAIL_USE_SSL = _mail.get("EMAIL_USE_SSL", False)
EMAIL_TIMEOUT = 30  # to connect; `outbox.mail` waits longer for a confirmation
DEFAULT_FROM_EMAIL = environment.sender() or f"mafia@{_host}"

# Push

# The only hosts that the site will post to. A browser names its own, so this cannot be left open.
PUSH_SERVICES = [
    "fcm.googleapis.com",
    "jmt17.google.com",  # for every build of Chromium but the stable one
    "*.notify.windows.com",
    "*.push.apple.com",
    "*.push.services.mozilla.com",
]

# Webhooks

WEBHOOK_URL = environment.webhook_url()
# The only hosts that a member's webhook may be on, so that nobody can aim the site elsewhere.
WEBHOOK_HOSTS = [
    f"{build}{domain}"
    for domain in ("discord.com", "discordapp.com")
    for build in ("", "ptb.", "canary.")
]

# Security

ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
if SITE_URL:
    ALLOWED_HOSTS.append(f"[{_host}]" if ":" in _host else _host)
    CSRF_TRUSTED_ORIGINS = [SITE_URL]
elif MAIL_ENABLED:
    # Links in mail then repeat the request's Host header, which a stranger must not choose.
    # `serve` adds the addresses that it listens on.
    ALLOWED_HOSTS.append(socket.gethostname())
else:
    ALLOWED_HOSTS = ["*"]

_is_https = SITE_URL.startswith("https://")
if _is_https:
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    # With this prefix, a browser lets no neighbouring subdomain set them.
    SESSION_COOKIE_NAME, CSRF_COOKIE_NAME = "__Host-sessionid", "__Host-csrftoken"
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = urlsplit(SITE_URL).netloc
    SECURE_REDIRECT_EXEMPT = ["^healthz$", "^metrics$"]  # Monitors come past the proxy.
    SECURE_HSTS_SECONDS = 180 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = True
    # HSTS preloading binds a whole domain for years, which only its owner can decide.
    SILENCED_SYSTEM_CHECKS = ["security.W021"]
CSRF_COOKIE_HTTPONLY = True

# Rate limits take the address this far from the end of X-Forwarded-For. A visitor writes the rest.
ALLAUTH_TRUSTED_PROXY_COUNT = int(
    environment.choice("MAFIA_PROXIES", ["0", "1", "2", "3"], "1" if _is_https else "0")
)

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}

_log_format = environment.choice("MAFIA_LOG_FORMAT", ["text", "json"], "text")
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "text": {"()": "mafia_site.operating.logs.DiscreetFormatter"},
        "json": {"()": "mafia_site.operating.logs.JsonFormatter"},
    },
    "filters": {"repeats": {"()": "mafia_site.operating.logs.OncePerMinute"}},
    "handlers": {
        "console": {
            "class": "logging.StreamHandler",
            "formatter": _log_format,
            "filters": ["repeats"],
        }
    },
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        # Who was refused what, and when, would tell a reader of the log who acts at night.
        "django.request": {"level": "ERROR"},
        "django.security.csrf": {"level": "ERROR"},
        "psycopg": {"level": "ERROR"},  # Its warnings only echo an error that it goes on to raise.
    },
}
