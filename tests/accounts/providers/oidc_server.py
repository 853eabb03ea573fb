"""A real OpenID Connect server: django-oauth-toolkit, as a Django project in one file.

    python oidc_server.py FOLDER CALLBACK

It prints its issuer when it is ready. As many do, it passes a visitor on to a second origin to sign
in. Everyone's password is their name, and it tells their email address without being asked.
"""

import sys
import threading
from pathlib import Path
from socketserver import ThreadingMixIn
from wsgiref.simple_server import WSGIRequestHandler, WSGIServer

import django
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa
from django.conf import settings
from django.core.management import call_command
from django.core.wsgi import get_wsgi_application
from django.shortcuts import redirect
from django.urls import include, path

LOGIN = """<!doctype html><title>Town Hall</title><h1>Town Hall</h1>
<form method="post">{% csrf_token %}{{ form }}<button>Log in</button></form>"""


class Server(ThreadingMixIn, WSGIServer):
    daemon_threads = True


class Quiet(WSGIRequestHandler):
    def log_message(self, *_):
        pass


folder, callback = sys.argv[1:]
front, back = Server(("127.0.0.1", 0), Quiet), Server(("127.0.0.1", 0), Quiet)
key = rsa.generate_private_key(65537, 2048).private_bytes(
    serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
)
apps = ["django.contrib.auth", "django.contrib.contenttypes", "oauth2_provider"]
loaders = [
    ("django.template.loaders.locmem.Loader", {"registration/login.html": LOGIN}),
    "django.template.loaders.app_directories.Loader",
]
settings.configure(
    SECRET_KEY="for the tests alone",
    ALLOWED_HOSTS=["127.0.0.1"],
    ROOT_URLCONF=__name__,
    INSTALLED_APPS=apps,
    MIGRATION_MODULES={app.rpartition(".")[2]: None for app in apps},
    DATABASES={
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": Path(folder, "provider.sqlite3"),
            "OPTIONS": {"init_command": "PRAGMA synchronous=OFF"},
        }
    },
    MIDDLEWARE=[
        "django.contrib.sessions.middleware.SessionMiddleware",
        "django.contrib.auth.middleware.AuthenticationMiddleware",
    ],
    SESSION_ENGINE="django.contrib.sessions.backends.signed_cookies",
    TEMPLATES=[
        {
            "BACKEND": "django.template.backends.django.DjangoTemplates",
            "OPTIONS": {"loaders": loaders},
        }
    ],
    STATIC_URL="/static/",
    TIME_ZONE="UTC",
    LOGIN_URL="/login/",
    PASSWORD_HASHERS=["django.contrib.auth.hashers.MD5PasswordHasher"],
    OAUTH2_PROVIDER={
        "OIDC_ENABLED": True,
        "OIDC_RSA_PRIVATE_KEY": key.decode(),
        "OAUTH2_VALIDATOR_CLASS": f"{__name__}.Claims",
        "PKCE_REQUIRED": True,
        "SCOPES": {"openid": "Who you are", "profile": "Your name"},
    },
)
django.setup()

from django.contrib.auth.models import User  # noqa: E402
from django.contrib.auth.views import LoginView  # noqa: E402
from oauth2_provider.models import Application  # noqa: E402
from oauth2_provider.oauth2_validators import OAuth2Validator  # noqa: E402
from oauth2_provider.views import AuthorizationView  # noqa: E402


class Claims(OAuth2Validator):
    oidc_claim_scope = None

    def get_additional_claims(self, request):
        name = request.user.username
        return {"preferred_username": name, "email": f"{name}@example.org", "email_verified": True}


def authorize(request):
    if int(request.get_port()) == front.server_port:
        return redirect(f"http://127.0.0.1:{back.server_port}{request.get_full_path()}")
    return AuthorizationView.as_view()(request)


urlpatterns = [
    path("login/", LoginView.as_view()),
    path("o/authorize/", authorize),
    path("o/", include("oauth2_provider.urls")),
]

call_command("migrate", run_syncdb=True, verbosity=0)
for name in ("ada", "bram", "cleo", "unvote"):
    User.objects.create_user(name, password=name)
Application.objects.create(
    name="Mafia",
    client_id="mafia",
    client_secret="a-client-secret",
    client_type="confidential",
    authorization_grant_type="authorization-code",
    algorithm="RS256",
    redirect_uris=callback,
)
for server in (front, back):
    server.set_app(get_wsgi_application())
    threading.Thread(target=server.serve_forever, daemon=True).start()
print(f"http://127.0.0.1:{front.server_port}/o", flush=True)
sys.stdin.read()  # It ends when the tests do, however they end.
